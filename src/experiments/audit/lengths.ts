import { auroc } from '../../stats/auroc.js';
import { quantile } from '../../stats/bootstrap.js';
import type { Post } from './posts.js';

/** The most words of each bin. The last takes all that are longer than the one before. */
export const LENGTH_BINS = [5, 10, 20, 40, 80, 160, 320, 640, Infinity];

/** In words. */
export interface Lengths {
  readonly tenth: number;
  readonly median: number;
  readonly ninetieth: number;
  /** The share of posts in each of `LENGTH_BINS`. */
  readonly shares: readonly number[];
  /** How well length alone tells at-risk posts from the rest. Null unless there are both. */
  readonly auroc: number | null;
}

export function lengthsOf(posts: readonly Post[]): Lengths {
  const sorted = Float64Array.from(posts, ({ words }) => words.length).sort();
  const labelled = posts.filter(({ atRisk }) => atRisk !== null);
  const separation = auroc(
    labelled.map(({ atRisk }) => atRisk!),
    labelled.map(({ words }) => words.length),
  );
  const countIn = (most: number, bin: number): number =>
    sorted.filter((length) => length <= most && length > (LENGTH_BINS[bin - 1] ?? -1)).length;
  return {
    tenth: Math.round(quantile(sorted, 0.1)),
    median: Math.round(quantile(sorted, 0.5)),
    ninetieth: Math.round(quantile(sorted, 0.9)),
    shares: LENGTH_BINS.map((most, bin) => countIn(most, bin) / sorted.length),
    auroc: Number.isNaN(separation) ? null : separation,
  };
}
