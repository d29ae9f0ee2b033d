import { range } from '../base/collections.js';
import { Random } from '../base/random.js';

/** A round draws one sample from each of this many strata of equal size. */
export const ROUND = 10;
const MISS_RATE = 0.05;
/** The error rates that the interval is tightest for: a Beta(1, 4) mixture, with a mean of 20%. */
const MIXTURE = { errors: 1, right: 4 };

/** Cuts the samples, sorted by label and topic, into equal strata. Each round is shuffled, so its order hints at nothing. */
export function spotCheckOrder<Item extends { label: string | null; topic: string | null }>(
  items: readonly Item[],
  seed: number,
): Item[] {
  const random = new Random(seed, 'spot check');
  const compare = (one: string | null, other: string | null): number =>
    one === other ? 0 : (one ?? '') < (other ?? '') ? -1 : 1;
  const sorted = random
    .shuffled(items)
    .sort((one, other) => compare(one.label, other.label) || compare(one.topic, other.topic));
  const edge = (stratum: number): number => Math.floor((stratum * sorted.length) / ROUND);
  const strata = range(ROUND).map((stratum) => random.shuffleInPlace(sorted.slice(edge(stratum), edge(stratum + 1))));
  return range(Math.ceil(sorted.length / ROUND)).flatMap((round) =>
    random.shuffleInPlace(strata.flatMap((stratum) => stratum.slice(round, round + 1))),
  );
}

/**
 * A 95% confidence sequence for a rate (Robbins's beta-binomial mixture): it covers the truth after every round at once,
 * so one may stop whenever it looks good. A round from equal strata only lowers the mixture's mean, by the AM-GM inequality.
 */
export function anytimeInterval(errors: number, checked: number): { low: number; high: number } {
  const right = checked - errors;
  let logMixture = 0;
  for (let count = 0; count < checked; count++) {
    const rising = count < errors ? MIXTURE.errors + count : MIXTURE.right + count - errors;
    logMixture += Math.log(rising / (MIXTURE.errors + MIXTURE.right + count));
  }
  const isRuledOut = (rate: number): boolean =>
    logMixture - errors * Math.log(rate) - right * Math.log1p(-rate) >= -Math.log(MISS_RATE);
  const boundTowards = (extreme: number): number => {
    let [inside, outside] = [errors / checked, extreme];
    for (let halving = 0; halving < 40; halving++) {
      const middle = (inside + outside) / 2;
      if (isRuledOut(middle)) outside = middle;
      else inside = middle;
    }
    return outside;
  };
  return { low: errors === 0 ? 0 : boundTowards(0), high: right === 0 ? 1 : boundTowards(1) };
}

export interface ErrorEstimate {
  readonly checked: number;
  readonly errors: number;
  readonly rate: number | null;
  readonly low: number;
  readonly high: number;
  readonly tolerance: number;
  readonly advice: 'continue' | 'acceptable' | 'too-many-errors';
}

/**
 * `findings` says, for each sample that the spot check has reached, whether its label is wrong, or null if nobody could
 * say. Only whole rounds count, until the check has reached all `size` samples and the rate is simply known.
 */
export function estimateErrors(findings: readonly (boolean | null)[], size: number, tolerance: number): ErrorEstimate {
  const isCensus = findings.length === size;
  const counted = isCensus ? findings : findings.slice(0, findings.length - (findings.length % ROUND));
  const checked = counted.filter((wrong) => wrong !== null).length;
  const errors = counted.filter(Boolean).length;
  const { low, high } =
    isCensus && checked === size && size > 0
      ? { low: errors / size, high: errors / size }
      : anytimeInterval(errors, checked);
  const advice = high <= tolerance ? 'acceptable' : low > tolerance ? 'too-many-errors' : 'continue';
  return { checked, errors, rate: checked > 0 ? errors / checked : null, low, high, tolerance, advice };
}

export function percent(share: number): string {
  return `${(100 * share).toFixed(1).replace('.0', '')}%`;
}

export function describeEstimate({ checked, errors, rate, low, high, tolerance, advice }: ErrorEstimate): string {
  if (rate === null) return `Label errors: estimated after each ${ROUND} posts of the spot check.`;
  const next = {
    continue: 'Keep going.',
    acceptable: `Stop: within ${percent(tolerance)}.`,
    'too-many-errors': `Stop: over ${percent(tolerance)}.`,
  }[advice];
  return `Label errors: ${errors} of ${checked}, ${percent(rate)} (${percent(low)} to ${percent(high)}). ${next}`;
}
