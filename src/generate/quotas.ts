import { sum } from '../base/collections.js';
import { UsageError } from '../base/errors.js';
import type { Member } from '../corpus/sample.js';
import { labelsOf, type Scheme } from '../corpus/scheme.js';
import type { Topic } from './topics.js';

/** How many posts are wanted for one topic and label. */
export interface Cell {
  readonly topic: Topic | null;
  readonly label: string;
  readonly quota: number;
  /** Posts to write more of. Each request quotes one. */
  readonly like?: readonly Member[];
}

/** Whole numbers in proportion to the weights, adding up to the total. */
function apportion(total: number, weights: readonly number[]): number[] {
  const whole = sum(weights);
  const exact = weights.map((weight) => (total * weight) / whole);
  const counts = exact.map(Math.floor);
  const byRemainder = exact.map((_, index) => index).sort((a, b) => (exact[b]! % 1) - (exact[a]! % 1));
  for (const index of byRemainder.slice(0, total - sum(counts))) counts[index]!++;
  return counts;
}

/** Each label's share. Labels that are not named divide what is left; if all are named, the shares are ratios. */
export function labelShares(scheme: Scheme, balance: ReadonlyMap<string, string>): number[] {
  const labels = labelsOf(scheme);
  const given = new Map<string, number>();
  for (const [label, text] of balance) {
    if (!labels.includes(label)) throw new UsageError(`--balance: "${label}" is not one of ${labels.join(', ')}.`);
    const share = text.endsWith('%') ? Number(text.slice(0, -1)) / 100 : Number(text);
    if (text.trim() === '' || !Number.isFinite(share) || share < 0) {
      throw new UsageError(`--balance: "${text}" is not a share such as 0.3 or 30%.`);
    }
    given.set(label, share);
  }
  const left = 1 - sum(given.values());
  const unnamed = labels.length - given.size;
  if (unnamed > 0 && left < -1e-9) throw new UsageError('--balance: the shares add up to more than 1.');
  const shares = labels.map((label) => given.get(label) ?? Math.max(0, left) / unnamed);
  if (sum(shares) === 0) throw new UsageError('--balance: at least one share must be above 0.');
  return shares;
}

/** Spreads the count over labels by share, and each label evenly over topics. Topics' totals differ by one at most. */
export function planCells(count: number, scheme: Scheme, shares: readonly number[], topics: readonly Topic[]): Cell[] {
  const rows = topics.length > 0 ? topics : [null];
  const totals = apportion(count, shares);
  return rows.flatMap((topic, row) =>
    labelsOf(scheme).map((label, column) => {
      const firstExtra = sum(totals.slice(0, column)) % rows.length;
      const getsExtra = (row - firstExtra + rows.length) % rows.length < totals[column]! % rows.length;
      return { topic, label, quota: Math.floor(totals[column]! / rows.length) + Number(getsExtra) };
    }),
  );
}

/** Posts that a classifier got wrong, with their true label. */
export interface Gap {
  readonly label: string;
  readonly like: readonly Member[];
  /** The gap's share of the new posts. */
  readonly weight: number;
}

export function cellsForGaps(count: number, gaps: readonly Gap[]): Cell[] {
  const quotas = apportion(
    count,
    gaps.map(({ weight }) => weight),
  );
  return gaps.map(({ label, like }, at) => ({ topic: null, label, like, quota: quotas[at]! }));
}
