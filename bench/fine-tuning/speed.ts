import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { unwatched } from '#dist/base/work.js';
import type { Classifier } from '#dist/classify/learner.js';
import type { Member } from '#dist/corpus/sample.js';
import { indexOfLargest, mean } from '#dist/stats/metrics.js';
import { runPeer, timed, watchingMemory } from '../measure.js';
import type { Figure } from '../suite.js';
import { DEVICE, fit, MODEL, scoresOfAnswers, scoresOn, textsOf, truthOf } from './fit.js';

const LEARNING_RATE = 5e-5;

/** One epoch, so that validation has no choice to make. */
export interface Trial {
  readonly train: readonly Member[];
  /** Empty, if the trial is too small to be worth scoring. */
  readonly test: readonly Member[];
  readonly batchSize: number;
  readonly seed?: number;
}

export interface Fitted {
  readonly classifier: Classifier;
  /** Of the steps alone, as with the peer. */
  readonly seconds: number;
  /** Of this process and its children. */
  readonly peakMegabytes: number;
}

async function askPeer<Result>(verb: string, task: object, scratch: string): Promise<Result & PeerTiming> {
  const path = join(scratch, 'task.json');
  await writeFile(path, JSON.stringify({ ...task, device: DEVICE, scratch }));
  return runPeer('fine_tuning.py', verb, path);
}

interface PeerTiming {
  readonly version: string;
  readonly seconds: number;
}

export async function measuredFit(model: string, { train, batchSize, seed }: Trial): Promise<Fitted> {
  const times: number[] = [];
  // With validation posts of its own it holds none out, and so trains on the same posts as the peer.
  const parts = { train, dev: [{ ...train[0]!, text: '' }] };
  const settings = { batchSize, epochs: 1, learningRate: LEARNING_RATE };
  const fitting = fit(`transformer:${model}`, parts, settings, {
    seed,
    emit: (event) => event.type === 'progress' && event.unit === 'steps' && times.push(performance.now()),
  });
  const { result: classifier, peakMegabytes } = await watchingMemory(process.pid, fitting);
  return { classifier, seconds: (times.at(-1)! - times[0]!) / 1000, peakMegabytes };
}

export function runTrainer(
  { train, test, batchSize, seed = 0 }: Trial,
  grouped: boolean,
  scratch: string,
): Promise<PeerTiming & { predicted: number[] }> {
  const task = {
    model: MODEL,
    texts: textsOf(train),
    labels: truthOf(train),
    testTexts: textsOf(test),
    batchSize,
    learningRate: LEARNING_RATE,
    warmUpSteps: Math.floor(Math.ceil(train.length / batchSize) / 10),
    grouped,
    seed,
  };
  return askPeer('train', task, scratch);
}

export async function* againstTrainer(
  trial: Trial,
  ours: Fitted,
  grouped: boolean,
  scratch: string,
): AsyncIterable<Figure> {
  const { train, test, batchSize } = trial;
  const peer = await runTrainer(trial, grouped, scratch);
  const batching = grouped ? 'length grouping' : 'default batching';
  const rate = (seconds: number): string => (train.length / seconds).toPrecision(3);
  yield {
    measure: `Training, times the Trainer's speed with ${batching}`,
    value: peer.seconds / ours.seconds,
    detail: `${rate(ours.seconds)} against ${peer.version}'s ${rate(peer.seconds)} posts/s; ${train.length} posts, batch ${batchSize}`,
    atLeast: grouped ? 1.2 : 3,
  };
  if (test.length === 0) return;
  const [own, theirs] = [
    (await scoresOn(test, ours.classifier)).macroF1,
    scoresOfAnswers(test, peer.predicted).macroF1,
  ];
  yield {
    measure: `Macro-F1 less the Trainer's with ${batching}`,
    value: own - theirs,
    detail: `${own.toFixed(3)} against ${theirs.toFixed(3)} on ${test.length} posts`,
    atLeast: -0.01,
  };
}

/** `folder` is the same classifier, as the pipeline loads it. Neither side's time includes loading. */
export async function* againstPipeline(
  what: string,
  classifier: Classifier,
  folder: string,
  texts: readonly string[],
  scratch: string,
): AsyncIterable<Figure> {
  const peer = await askPeer<{ probabilities: number[][] }>('predict', { model: folder, texts }, scratch);
  await classifier.probabilities(new Array(2).fill('warming'.repeat(5000)), unwatched);
  const { result, seconds } = await timed(() => classifier.probabilities(texts, unwatched));
  const rate = (seconds: number): string => (texts.length / seconds).toPrecision(3);
  yield {
    measure: `Prediction with ${what}, times the pipeline's speed`,
    value: peer.seconds / seconds,
    detail: `${rate(seconds)} against ${peer.version}'s ${rate(peer.seconds)} posts/s on ${texts.length}`,
    atLeast: 3,
  };
  const gaps = result.map((row, post) => Math.abs(row[0]! - peer.probabilities[post]![0]!));
  yield {
    measure: `Prediction with ${what}, share of labels that are the same`,
    value: mean(result.map((row, post) => Number(indexOfLargest(row) === indexOfLargest(peer.probabilities[post]!)))),
    detail: `probabilities differ by ${mean(gaps).toPrecision(2)} on average and ${Math.max(...gaps).toPrecision(2)} at most`,
    atLeast: 0.99,
  };
}
