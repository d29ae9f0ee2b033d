/** The training loop. It runs in a child process. */
import { range, sum } from '../../base/collections.js';
import { Failure } from '../../base/errors.js';
import { Random } from '../../base/random.js';
import type { Work } from '../../base/work.js';
import { meanOverChunks } from '../encoder/chunks.js';
import { openBackend } from './backend.js';
import type { FineTuned, FineTuningJob } from './job.js';
import { type Plan, planTraining, slotsPerPass } from './plan.js';
import { rateAfter } from './schedule.js';
import { type Progress, Snapshots } from './snapshots.js';
import { type StartingPoint, startingPoint } from './starting-point.js';
import { crossEntropy, type LabelledSequence, Trainable } from './trainable.js';

const TASK = 'Fine-tuning';
const LOSS_SMOOTHING = 0.9;
/** Times the loss of a blind guess. */
const DIVERGED_LOSS = 5;
const FIRST_SAVE_MS = 30_000;
/** Checkpoints take at most a thirtieth of the time. */
const WORK_PER_SAVE = 30;

/** What `fineTune` refuses on any data: an architecture, a window or a size. */
export function checkModel(given: Pick<FineTuningJob, 'model' | 'settings'>): void {
  const job = { ...given, labelCount: 2, texts: [], validation: [], seed: 0, folder: '' };
  slotsPerPass(job, startingPoint(job).checkpoint);
}

export async function fineTune(job: FineTuningJob, work: Work, saveAfterMs = FIRST_SAVE_MS): Promise<FineTuned> {
  const start = startingPoint(job);
  const plan = planTraining(job, start.checkpoint);
  const backend = await openBackend(job.settings.device ?? 'cpu', slotsPerPass(job, start.checkpoint));
  const model = await Trainable.open(start.checkpoint, backend);
  const snapshots = new Snapshots(job.folder, model.state, backend);
  const progress: Progress = (await snapshots.restore()) ?? { done: 0, checksSinceBest: 0 };
  if (progress.done > 0) work.emit({ type: 'note', message: `Resuming after step ${progress.done} of ${plan.steps}.` });

  let nextSave = performance.now() + saveAfterMs;
  report(progress, plan, work);
  for (const batch of batchesFrom(progress.done, job, start, plan)) {
    const gradients = await model.gradients(batch, [job.seed, progress.done], work);
    const loss = gradients.loss / sum(batch.map(({ weight }) => weight));
    progress.loss = LOSS_SMOOTHING * (progress.loss ?? loss) + (1 - LOSS_SMOOTHING) * loss;
    if (!(progress.loss < DIVERGED_LOSS * Math.log(job.labelCount) && Number.isFinite(gradients.norm))) {
      throw diverged(progress, plan);
    }
    await model.step(gradients, { ...plan, step: progress.done + 1, learningRate: rateAfter(progress.done, plan) });
    progress.done++;
    work.emit({ type: 'point', curve: 'loss', x: progress.done, y: progress.loss });

    const isCheckDue = job.validation.length > 0 && progress.done % plan.stepsBetweenChecks === 0;
    if (isCheckDue || progress.done === plan.steps) {
      const check = await validate(model, job, start, work);
      if (!Number.isFinite(check.error)) throw diverged(progress, plan);
      if (isCheckDue) work.emit({ type: 'point', curve: 'validation error', x: progress.done, y: check.error });
      progress.checksSinceBest++;
      if (check.error < (progress.best?.error ?? Infinity)) {
        await snapshots.saveWeights(progress.done);
        Object.assign(progress, { best: { ...check, done: progress.done }, checksSinceBest: 0 });
      }
    }
    report(progress, plan, work);
    if (progress.done === plan.steps || progress.checksSinceBest >= plan.patience) break;
    if (performance.now() >= nextSave) {
      const began = performance.now();
      await snapshots.save(progress);
      nextSave =
        performance.now() + (saveAfterMs && Math.max(saveAfterMs, WORK_PER_SAVE * (performance.now() - began)));
    }
  }

  const best = progress.best!;
  if (best.done < plan.steps) {
    const message = `Validation was best after step ${best.done} of ${plan.steps}, so those weights are kept.`;
    work.emit({ type: 'note', message });
  }
  return {
    path: snapshots.weightsPath(best.done),
    words: start.words,
    unusedWordScale: range(best.done).reduce((kept, done) => kept * (1 - rateAfter(done, plan) * plan.weightDecay), 1),
    window: start.checkpoint.window,
    validationLogits: best.logits,
  };
}

/** Each chunk of a long post takes its label and a share of its weight. A batch's weights add up to 1 on average. */
function* batchesFrom(
  firstStep: number,
  { texts, seed }: FineTuningJob,
  start: StartingPoint,
  { batchSize, steps, stepsPerEpoch }: Plan,
): Generator<LabelledSequence[]> {
  const meanWeight = sum(texts.map(({ weight }) => weight)) / texts.length;
  let order: number[] | undefined;
  for (let step = firstStep; step < steps; step++) {
    const place = step % stepsPerEpoch;
    if (!order || place === 0) order = new Random(seed, 'order', step - place).shuffled(range(texts.length));
    yield order.slice(place * batchSize, (place + 1) * batchSize).flatMap((index) => {
      const { label, weight } = texts[index]!;
      const chunks = start.texts[index]!;
      const perToken = weight / meanWeight / batchSize / sum(chunks.map(({ length }) => length));
      return chunks.map((ids) => ({ ids, label, weight: perToken * ids.length }));
    });
  }
}

/** The error is the weighted Brier score. Cross-entropy rises with a few confident misses while accuracy still grows. */
async function validate(
  model: Trainable,
  { validation }: FineTuningJob,
  start: StartingPoint,
  work: Work,
): Promise<{ error: number; logits: number[][] }> {
  const logits = meanOverChunks(start.validation, await model.logits(start.validation.flat(), work));
  const totalWeight = sum(validation.map(({ weight }) => weight));
  const errors = validation.map(({ label, weight }, index) => {
    const row = logits[index]!;
    const misses = range(row.length).map((each) => Math.exp(-crossEntropy(row, each)) - Number(each === label));
    return (weight / totalWeight) * sum(misses.map((miss) => miss ** 2));
  });
  return { error: sum(errors), logits: logits.map((row) => [...row]) };
}

function report({ done, loss, best }: Progress, { steps, stepsPerEpoch }: Plan, work: Work): void {
  const facts = [
    `epoch ${Math.ceil(Math.max(1, done) / stepsPerEpoch)} of ${steps / stepsPerEpoch}`,
    loss !== undefined && `loss ${loss.toFixed(3)}`,
    best && best.logits.length > 0 && `best validation error ${best.error.toFixed(3)}`,
  ];
  work.emit({
    type: 'progress',
    task: TASK,
    done,
    total: steps,
    unit: 'steps',
    detail: facts.filter(Boolean).join(', '),
  });
}

function diverged({ done }: Progress, { learningRate }: Plan): Failure {
  return new Failure(
    `The loss diverged at step ${done + 1}, which usually means that the learning rate is too high. ` +
      `Repeat the command with --learning-rate ${Number(Math.min(learningRate / 5, 2e-5).toPrecision(2))}.`,
  );
}
