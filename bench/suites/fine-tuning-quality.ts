/** Each fit has the default settings, validates on the dev part and is scored on the test part. It takes 30 CPU minutes. */
import { unwatched } from '#dist/base/work.js';
import type { Classifier } from '#dist/classify/learner.js';
import type { Member } from '#dist/corpus/sample.js';
import { splitGrouped } from '#dist/corpus/splits.js';
import { mean } from '#dist/stats/metrics.js';
import { DEVICE, fit, scoresOn, textsOf, truthOf } from '../fine-tuning/fit.js';
import { loadRealSets, type RealSet } from '../real-sets.js';
import type { BenchContext, Figure } from '../suite.js';

const MODEL = process.env.BENCH_MODEL ?? 'sentence-transformers/all-MiniLM-L6-v2';
const LEARNER = `transformer:${MODEL}`;
const WHERE = `${MODEL} on the ${DEVICE.toUpperCase()}`;
const RECALL = 0.96;

/** The frozen split, and two more of the same posts. */
async function sdcnl(frozen: RealSet): Promise<Figure> {
  const others = [1, 2].map((seed) => {
    const [train, dev, test] = splitGrouped([...frozen.train, ...frozen.dev, ...frozen.test], [0.7, 0.1, 0.2], seed);
    return { train, dev, test };
  });
  const scores: number[] = [];
  for (const split of [frozen, ...others]) {
    scores.push((await scoresOn(split.test, await fit(LEARNER, split))).balancedAccuracy);
  }
  return {
    measure: 'Balanced accuracy, sdcnl, mean of three splits',
    value: mean(scores),
    detail: `${WHERE}: ${scores.map((score) => score.toFixed(3)).join(', ')}`,
    atLeast: 0.724,
  };
}

async function precisionAtRecall(set: RealSet): Promise<Figure> {
  const ours = await precisionOf(await fit(LEARNER, set), set.test);
  const svm = await precisionOf(await fit('svm', set), set.test);
  return {
    measure: `Precision at recall ${RECALL} less \`svm\`'s, ${set.name}`,
    value: ours - svm,
    detail: `${ours.toFixed(3)} (${WHERE}) against ${svm.toFixed(3)}, on ${set.test.length} posts`,
    atLeast: 0,
  };
}

/** Each classifier's precision-recall curve is read at the first point that reaches the recall. */
async function precisionOf(classifier: Classifier, test: readonly Member[]): Promise<number> {
  const risks = (await classifier.probabilities(textsOf(test), unwatched)).map((row) => row[1]!);
  const truth = truthOf(test);
  const atRisk = risks.filter((_, post) => truth[post] === 1).sort((first, second) => second - first);
  const threshold = atRisk[Math.ceil(RECALL * atRisk.length) - 1]!;
  return mean(truth.filter((_, post) => risks[post]! >= threshold));
}

export default async function* fineTuningQuality({ data, scratch }: BenchContext): AsyncIterable<Figure> {
  const [depression, conditions] = await loadRealSets(data, scratch, ['sdcnl', 'mental-health-4class']);
  yield await sdcnl(depression!);
  yield await precisionAtRecall(conditions!);
}
