import { unwatched } from '#dist/base/work.js';
import type { Classifier, Example, FitContext, LearnerSettings } from '#dist/classify/learner.js';
import { createLearner } from '#dist/classify/learners.js';
import { toExamples, weighClasses } from '#dist/classify/weights.js';
import type { Member } from '#dist/corpus/sample.js';
import { labelsOf, loadScheme } from '#dist/corpus/scheme.js';
import type { Device } from '#dist/neural/encoder/device.js';
import { confusionOf, indexOfLargest, type Scores, scoresOf } from '#dist/stats/metrics.js';

export const BINARY = loadScheme('binary');
export const MODEL = process.env.BENCH_MODEL ?? 'distilbert/distilbert-base-uncased';
export const DEVICE: Device = process.env.BENCH_DEVICE === 'gpu' ? 'gpu' : 'cpu';

export const textsOf = (members: readonly Member[]): string[] => members.map(({ text }) => text);
export const truthOf = (members: readonly Member[]): number[] =>
  members.map(({ label }) => labelsOf(BINARY).indexOf(label!));

export function examplesOf(members: readonly Member[]): Example[] {
  return weighClasses(toExamples(members, BINARY, BINARY), BINARY);
}

export function fit(
  learner: string,
  { train, dev }: { train: readonly Member[]; dev: readonly Member[] },
  settings: LearnerSettings = {},
  { emit = unwatched.emit, seed = 0 }: Partial<FitContext> = {},
): Promise<Classifier> {
  const data = { scheme: BINARY, examples: examplesOf(train), validation: examplesOf(dev), unlabelled: [] };
  return createLearner(learner, { ...settings, device: DEVICE }).fit(data, { ...unwatched, emit, seed });
}

export function scoresOfAnswers(members: readonly Member[], predicted: readonly number[]): Scores {
  return scoresOf(confusionOf(truthOf(members), predicted, 2));
}

export async function scoresOn(members: readonly Member[], classifier: Classifier): Promise<Scores> {
  return scoresOfAnswers(members, (await classifier.probabilities(textsOf(members), unwatched)).map(indexOfLargest));
}
