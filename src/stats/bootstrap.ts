import { Random } from '../base/random.js';
import { breathe, unwatched, type Work } from '../base/work.js';

/** The middle 95% of a bootstrap distribution. */
export interface Interval {
  readonly low: number;
  readonly high: number;
}

/** Fewer for a large set, whose intervals are narrower than the noise that this adds. */
function resamplesFor(samples: number): number {
  return samples > 50_000 ? 200 : 1000;
}

/**
 * Resamples whole groups with replacement, and returns each statistic's value in every resample. `statistics` is told
 * how many times each sample was drawn. The same groups and seed give the same resamples, so draws are paired: within
 * a call, and between calls.
 */
export async function bootstrap(
  groups: readonly string[],
  statistics: (counts: Uint32Array) => readonly number[],
  seed: number,
  work: Work = unwatched,
): Promise<Float64Array[]> {
  const numbers = new Map<string, number>();
  const groupOf = Uint32Array.from(groups, (group) => {
    return numbers.getOrInsertComputed(group, () => numbers.size);
  });
  const resamples = resamplesFor(groups.length);
  const random = new Random(seed, 'bootstrap');
  const groupCounts = new Uint32Array(numbers.size);
  const counts = new Uint32Array(groups.length);
  const draws: Float64Array[] = [];
  for (let resample = 0; resample < resamples; resample++) {
    drawCounts(random, groupOf, groupCounts, counts);
    statistics(counts).forEach((value, statistic) => {
      draws[statistic] ??= new Float64Array(resamples);
      draws[statistic][resample] = value;
    });
    await breathe(work);
  }
  return draws;
}

function drawCounts(random: Random, groupOf: Uint32Array, groupCounts: Uint32Array, counts: Uint32Array): void {
  groupCounts.fill(0);
  for (let draw = 0; draw < groupCounts.length; draw++) groupCounts[random.below(groupCounts.length)]!++;
  for (let sample = 0; sample < counts.length; sample++) counts[sample] = groupCounts[groupOf[sample]!]!;
}

/** Interpolates between the values, which must be in ascending order. */
export function quantile(sorted: ArrayLike<number>, share: number): number {
  const position = share * (sorted.length - 1);
  const below = sorted[Math.floor(position)]!;
  return below + (sorted[Math.ceil(position)]! - below) * (position % 1);
}

/** The 95% percentile interval. Resamples in which the statistic is undefined are left out. */
export function intervalOf(draws: Float64Array): Interval {
  const sorted = draws.filter((draw) => !Number.isNaN(draw)).sort();
  return { low: quantile(sorted, 0.025), high: quantile(sorted, 0.975) };
}

/** The interval of `first - second`, from draws over the same resamples. */
export function pairedInterval(first: Float64Array, second: Float64Array): Interval {
  return intervalOf(first.map((draw, resample) => draw - second[resample]!));
}
