import { range } from '../../base/collections.js';
import type { Work } from '../../base/work.js';
import type { Example } from '../../classify/learner.js';
import type { Candidate } from '../../classify/rich/candidate.js';
import { drawStratified } from '../../corpus/selection.js';
import type { AnswerSheet, TestPost } from '../../evaluate/answer-sheet.js';
import { signTest } from '../../stats/binomial.js';
import { type Counts, type Rates, ratesOf } from './objectives.js';
import type { Task } from './task.js';
import { answer, ratesOn } from './unseen.js';

export interface PairTest {
  readonly first: string;
  readonly second: string;
  /** Posts that only the first got right, and only the second. */
  readonly wins: number;
  readonly losses: number;
  readonly p: number;
  /** Below 0.05 divided by the number of pairs. */
  readonly significant: boolean;
}

export interface CurvePoint {
  readonly size: number;
  readonly training: Rates;
  readonly unseen: Rates;
}

export interface SkewRow {
  /** Added to the unseen posts. */
  readonly negatives: number;
  /** True past the end of the pool, where false alarms are assumed to go on at the pool's rate. */
  readonly projected: boolean;
  readonly precision: number;
  readonly recall: number;
  readonly alertsPer1000: number;
}

export const SIGNIFICANCE = 0.05;
const CURVE_SHARES = [0.1, 0.25, 0.5, 1];
const SKEW_SIZES = [0, 10_000, 30_000, 100_000, 300_000];
export const MOST_NEGATIVES = SKEW_SIZES.at(-1)!;

/** Two-tailed binomial tests on the posts where two systems disagree, with Bonferroni's correction. */
export function pairTests(names: readonly string[], { posts }: AnswerSheet): PairTest[] {
  const pairs = names.flatMap((_, first) => range(first).map((second) => [first, second] as const));
  const onlyRight = (right: number, wrong: number): number =>
    posts.filter(({ truth, predicted }) => predicted[right] === truth && predicted[wrong] !== truth).length;
  return pairs.map(([first, second]) => {
    const [wins, losses] = [onlyRight(first, second), onlyRight(second, first)];
    const p = signTest(wins, losses);
    return {
      first: names[first]!,
      second: names[second]!,
      wins,
      losses,
      p,
      significant: p < SIGNIFICANCE / pairs.length,
    };
  });
}

/** Refits a candidate, with its terms, topics and filter, on nested draws of the training posts. */
export async function learningCurve(
  task: Task,
  candidate: Candidate,
  training: readonly (Example & TestPost)[],
  unseen: readonly TestPost[],
  seed: number,
  work: Work,
): Promise<CurvePoint[]> {
  const points: CurvePoint[] = [];
  const labels = training.map(({ label }) => label);
  for (const share of CURVE_SHARES) {
    const drawn = drawStratified(labels, Math.ceil(share * training.length), seed);
    const part = training.filter((_, position) => drawn.has(position));
    if (new Set(part.map(({ label }) => label)).size < 2) continue;
    const { classifier } = await (await task.trainer(part, work))(candidate);
    const scoreOn = async (posts: readonly TestPost[]): Promise<Rates> =>
      ratesOn(await answer([classifier], posts, task.scheme, work));
    points.push({ size: part.length, training: await scoreOn(part), unseen: await scoreOn(unseen) });
  }
  return points;
}

/** `flagged` says, for each post of a shuffled pool of negatives, whether it raised an alert. */
export function skewTest(unseen: Counts, unseenSize: number, flagged: readonly boolean[]): SkewRow[] {
  const sizes = [...new Set([...SKEW_SIZES, flagged.length])].sort((first, second) => first - second);
  return sizes.map((negatives) => {
    const known = flagged.slice(0, negatives);
    const falseAlarms = unseen.falseAlarms + (negatives && (known.filter(Boolean).length * negatives) / known.length);
    const { precision, recall } = ratesOf({ ...unseen, falseAlarms });
    const alertsPer1000 = (1000 * (unseen.found + falseAlarms)) / (unseenSize + negatives);
    return { negatives, projected: negatives > flagged.length, precision, recall, alertsPer1000 };
  });
}
