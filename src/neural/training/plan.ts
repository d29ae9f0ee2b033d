import { sum } from '../../base/collections.js';
import { Failure, UsageError } from '../../base/errors.js';
import { formatGigabytes, memoryBytes } from '../../base/memory.js';
import type { Checkpoint } from '../encoder/checkpoint.js';
import { TOKENS_ON_GPU } from '../encoder/gpu.js';
import { sizeOf } from '../safetensors.js';
import { scoringGraph } from './graphs.js';
import type { FineTuningJob } from './job.js';
import type { Schedule } from './schedule.js';

const USUAL_BATCH_SIZE = 16;
const FEWEST_EPOCHS = 2;
const MOST_EPOCHS = 10;
/** A new head needs about this many steps, so a small dataset gets more epochs. */
const FEWEST_STEPS = 200;
const WARM_UP_SHARE = 0.1;
/** Layers times width: DistilBERT and MiniLM are within it, and bear a higher rate than the larger models. */
const SMALL_MODEL_SIZE = 6 * 768;
const MOST_STEPS_BETWEEN_CHECKS = 150;

const MOST_SLOTS_ON_CPU = 2048;
const MOST_ACTIVATION_BYTES = 4e9;
/** The weight, its two moments, and its gradient three times: in the runtime, copied out, and carried. */
const BYTES_PER_PARAMETER = 6 * 4;

export interface Plan extends Schedule {
  readonly batchSize: number;
  readonly stepsPerEpoch: number;
  readonly stepsBetweenChecks: number;
  readonly patience: number;
  readonly weightDecay: number;
  readonly largestNorm: number;
}

export function planTraining({ texts, settings }: FineTuningJob, { config }: Checkpoint): Plan {
  const { batchSize = USUAL_BATCH_SIZE, patience = 3 } = settings;
  const stepsPerEpoch = Math.ceil(texts.length / batchSize);
  const usualEpochs = Math.min(MOST_EPOCHS, Math.max(FEWEST_EPOCHS, Math.round(FEWEST_STEPS / stepsPerEpoch)));
  const steps = stepsPerEpoch * (settings.epochs ?? usualEpochs);
  const isSmall = config.num_hidden_layers * config.hidden_size <= SMALL_MODEL_SIZE;
  return {
    batchSize,
    stepsPerEpoch,
    steps,
    warmUpSteps: Math.floor(WARM_UP_SHARE * steps),
    learningRate: settings.learningRate ?? (isSmall ? 5e-5 : 2e-5),
    stepsBetweenChecks: stepsPerEpoch > MOST_STEPS_BETWEEN_CHECKS ? Math.ceil(stepsPerEpoch / 2) : stepsPerEpoch,
    patience,
    weightDecay: 0.01,
    largestNorm: 1,
  };
}

export function windowOf({ model, settings }: FineTuningJob, checkpoint: Checkpoint): number {
  const { window = checkpoint.window } = settings;
  if (window <= checkpoint.window) return window;
  throw new UsageError(`${model.name} reads at most ${checkpoint.window} tokens at once. Lower --window.`);
}

/**
 * How many tokens one pass takes. It follows from the model alone, never from the memory that happens to be free,
 * because it decides the dropout masks. A model that cannot fit is refused before any work.
 */
export function slotsPerPass(
  { model, settings }: FineTuningJob,
  checkpoint: Checkpoint,
  memory = memoryBytes(),
): number {
  if (settings.device === 'gpu') return TOKENS_ON_GPU / 2;
  const { config, window } = checkpoint;
  const keptScores = (config.relative_attention ? 3 : 2) * config.num_attention_heads * window;
  const bytesPerSlot = 4 * config.num_hidden_layers * (18 * config.hidden_size + keptScores);
  const slots = Math.max(window, Math.min(MOST_SLOTS_ON_CPU, Math.floor(MOST_ACTIVATION_BYTES / bytesPerSlot)));
  const parameters = sum([...scoringGraph(checkpoint).parameters.values()].map(({ shape }) => sizeOf(shape)));
  const needed = parameters * BYTES_PER_PARAMETER + slots * bytesPerSlot;
  if (needed <= memory) return slots;
  throw new Failure(
    `Fine-tuning ${model.name} needs about ${formatGigabytes(needed)} of memory, and this machine has ${formatGigabytes(memory)}. ` +
      'Choose a smaller model, such as sentence-transformers/all-MiniLM-L6-v2, or a lower --window.',
  );
}
