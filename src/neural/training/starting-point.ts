import { Random } from '../../base/random.js';
import { type Checkpoint, readCheckpoint, wordTableName } from '../encoder/checkpoint.js';
import { chunkerFor } from '../encoder/chunks.js';
import { sizeOf } from '../safetensors.js';
import type { FineTuningJob } from './job.js';
import { windowOf } from './plan.js';

export interface StartingPoint {
  readonly checkpoint: Checkpoint;
  /** The token behind each row of the checkpoint's word table. */
  readonly words: readonly number[];
  /** The chunks of each text, as rows of that table. */
  readonly texts: readonly Int32Array[][];
  readonly validation: readonly Int32Array[][];
}

/**
 * The pretrained model with a new head, and a word table cut down to the words that occur. The others would get no
 * gradient, so the result is the same, and they are up to half of all the parameters.
 */
export function startingPoint(job: FineTuningJob): StartingPoint {
  const pretrained = readCheckpoint(job.model);
  const window = windowOf(job, pretrained);
  const { dropout } = job.settings;
  const rates = { hidden_dropout_prob: dropout!, attention_probs_dropout_prob: dropout!, classifier_dropout: dropout };
  const checkpoint = { ...pretrained, window, config: { ...pretrained.config, ...(dropout !== undefined && rates) } };
  addHead(checkpoint, job);

  const chunker = chunkerFor(job.model, checkpoint);
  const rowOfWord = new Map<number, number>();
  const rowOf = (word: number): number => rowOfWord.get(word) ?? rowOfWord.set(word, rowOfWord.size).size - 1;
  const chunksOf = ({ text }: { text: string }): Int32Array[] => chunker.chunks(text).map((chunk) => chunk.map(rowOf));
  const texts = job.texts.map(chunksOf);
  const validation = job.validation.map(chunksOf);
  const words = [...rowOfWord.keys()];
  keepWords(checkpoint, words);
  return { checkpoint, words, texts, validation };
}

/** A pretrained pooler is kept. The output layer is always new, since any that is there had other labels. */
function addHead({ config, family, weights }: Checkpoint, job: FineTuningJob): void {
  const addLayer = (layer: string, biases: Float32Array): void => {
    const [name, shape] = [`${layer}.weight`, [biases.length, config.hidden_size]];
    const read = (): Float32Array => {
      const random = new Random(job.seed, name);
      return new Float32Array(sizeOf(shape)).map(() => config.initializer_range * random.normal());
    };
    weights.set(name, { name, shape, read });
    weights.set(`${layer}.bias`, { name: `${layer}.bias`, shape: [biases.length], read: () => biases.slice() });
  };
  const { hidden, output } = family.classifier;
  if (!weights.has(`${hidden}.weight`)) addLayer(hidden, new Float32Array(config.hidden_size));
  addLayer(output, priorLogits(job));
}

/** The head starts at each label's share of the weight. A short run is too short to learn a cost by itself. */
function priorLogits({ texts, labelCount }: FineTuningJob): Float32Array {
  const totals = new Float64Array(labelCount);
  for (const { label, weight } of texts) totals[label]! += weight;
  const heaviest = Math.max(...totals);
  return Float32Array.from(totals, (total) => (total > 0 ? Math.log(total / heaviest) : 0));
}

function keepWords({ family, weights }: Checkpoint, words: readonly number[]): void {
  const table = weights.need(wordTableName(family));
  const width = table.shape[1]!;
  const read = (): Float32Array => {
    const whole = table.read();
    const kept = new Float32Array(words.length * width);
    for (const [row, word] of words.entries()) kept.set(whole.subarray(word * width, (word + 1) * width), row * width);
    return kept;
  };
  weights.set(table.name, { name: table.name, shape: [words.length, width], read });
}
