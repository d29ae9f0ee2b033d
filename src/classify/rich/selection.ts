import { range } from '../../base/collections.js';
import type { SelectionMode, Unit } from './candidate.js';
import { GROUPS } from './groups.js';

export const FILTERED_OUT = -1;
const N_BEST = 500;

/** Features in order of information gain within their groups, on one set of training posts. */
export interface Ranking {
  /** From 0, or `FILTERED_OUT`. */
  readonly ranks: Int32Array;
  readonly groupSizes: readonly number[];
}

function entropyTimesCount(positives: number, count: number): number {
  const part = (some: number): number => (some > 0 ? -some * Math.log2(some / count) : 0);
  return part(positives) + part(count - positives);
}

/** In bits, for a feature that `count` of `allCount` posts have, `positives` of `allPositives` among them. */
export function informationGain(positives: number, count: number, allPositives: number, allCount: number): number {
  const left = entropyTimesCount(positives, count) + entropyTimesCount(allPositives - positives, allCount - count);
  return (entropyTimesCount(allPositives, allCount) - left) / allCount;
}

/** A gain that is NaN marks a feature that is filtered out. */
export function rankFeatures(gains: Float32Array, groupOf: Uint8Array): Ranking {
  const ranks = new Int32Array(gains.length).fill(FILTERED_OUT);
  const groupSizes = GROUPS.map(() => 0);
  const kept = range(gains.length).filter((feature) => !Number.isNaN(gains[feature]));
  for (const feature of kept.sort((first, second) => gains[second]! - gains[first]!)) {
    ranks[feature] = groupSizes[groupOf[feature]!]!++;
  }
  return { ranks, groupSizes };
}

/** A group of n features has as many strata as the cube root of n. An empty group has no gene. */
export function unitsOf(mode: SelectionMode, groupSizes: readonly number[]): Unit[] {
  return groupSizes.flatMap((size, group) => {
    const parts = size === 0 ? 0 : mode === 'strata' ? Math.round(Math.cbrt(size)) : 1;
    return range(parts).map((part) => ({ group, part, parts }));
  });
}

export function selectFeatures(
  { ranks, groupSizes }: Ranking,
  groupOf: Uint8Array,
  mode: SelectionMode,
  units: readonly Unit[],
): Int32Array {
  const chosenRanks = groupSizes.map((size) => new Uint8Array(size));
  for (const { group, part, parts } of units) {
    const size = mode === 'nbest' ? Math.min(N_BEST, groupSizes[group]!) : groupSizes[group]!;
    chosenRanks[group]!.fill(1, Math.ceil((part * size) / parts), Math.ceil(((part + 1) * size) / parts));
  }
  const features = new Int32Array(ranks.length);
  let count = 0;
  for (let feature = 0; feature < ranks.length; feature++) {
    const rank = ranks[feature]!;
    if (rank !== FILTERED_OUT && chosenRanks[groupOf[feature]!]![rank]) features[count++] = feature;
  }
  return features.subarray(0, count);
}
