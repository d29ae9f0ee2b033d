import { range } from '../../base/collections.js';
import { Random } from '../../base/random.js';
import type { Work } from '../../base/work.js';
import { atRiskScores, type TestSet } from '../../evaluate/scoring.js';
import { bootstrap } from '../../stats/bootstrap.js';
import { confusionOf, scoresOf, UNANSWERED } from '../../stats/metrics.js';

/** A score on the test set itself, and in each resample of it. */
export interface Resampled {
  readonly value: number;
  readonly draws: Float64Array;
}

export interface ArmResamples {
  readonly macroF1: Resampled;
  readonly atRiskRecall: Resampled;
}

/** For each true label and each wrong answer, the posts that got it. Errors are few, so they are quick to recount. */
type Errors = { readonly truth: number; readonly column: number; readonly posts: Int32Array }[];

function errorsOf({ truth, scheme }: TestSet, predicted: Int32Array): Errors {
  const labelCount = scheme.labels.length;
  const posts = Int32Array.from(truth.keys()).filter((post) => predicted[post] !== truth[post]);
  return range(labelCount).flatMap((label) =>
    [...range(labelCount), UNANSWERED]
      .map((answer) => ({
        truth: label,
        column: answer === UNANSWERED ? labelCount : answer,
        posts: posts.filter((post) => truth[post] === label && predicted[post] === answer),
      }))
      .filter((cell) => cell.posts.length > 0),
  );
}

function confusionWith(errors: Errors, perfect: readonly number[][], counts: Uint32Array): number[][] {
  const confusion = perfect.map((row) => row.slice());
  for (const { truth, column, posts } of errors) {
    let count = 0;
    for (let at = 0; at < posts.length; at++) count += counts[posts[at]!]!;
    confusion[truth]![column] = count;
    confusion[truth]![truth]! -= count;
  }
  return confusion;
}

/**
 * Scores each arm as the mean over its repeats. A resample draws the test set's groups and the repeats again, the same
 * for every arm, so intervals cover the luck of both and differences are paired.
 */
export async function resampleArms(
  test: TestSet,
  arms: readonly (readonly Int32Array[])[],
  seed: number,
  work: Work,
): Promise<ArmResamples[]> {
  const { scheme, truth, groups } = test;
  const errors = arms.map((repeats) => repeats.map((predicted) => errorsOf(test, predicted)));
  const repeats = range(Math.max(...arms.map(({ length }) => length)));
  const measure = (counts: Uint32Array, drawn: readonly number[]): number[] => {
    const perfect = confusionOf(truth, truth, scheme.labels.length, counts);
    const values: number[] = [];
    for (const arm of errors) {
      let macroF1 = 0;
      let recall = 0;
      for (const repeat of drawn) {
        const confusion = confusionWith(arm[repeat % arm.length]!, perfect, counts);
        macroF1 += scoresOf(confusion).macroF1;
        recall += atRiskScores(confusion, scheme).recall;
      }
      values.push(macroF1 / drawn.length, recall / drawn.length);
    }
    return values;
  };
  const values = measure(new Uint32Array(truth.length).fill(1), repeats);
  const random = new Random(seed, 'repeats');
  const draws = await bootstrap(
    groups,
    (counts) =>
      measure(
        counts,
        repeats.map(() => random.pick(repeats)),
      ),
    seed,
    work,
  );
  const statistic = (index: number): Resampled => ({ value: values[index]!, draws: draws[index]! });
  return arms.map((_, arm) => ({ macroF1: statistic(2 * arm), atRiskRecall: statistic(2 * arm + 1) }));
}
