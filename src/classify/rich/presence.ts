import { sum } from '../../base/collections.js';
import { informationGain } from './selection.js';

/** How many at-risk training posts have each binary feature, and how many others. */
export interface PresenceCounts {
  readonly positives: Int32Array;
  readonly negatives: Int32Array;
  readonly allPositives: number;
  readonly allCount: number;
}

/** A feature of one post says nothing about any other. */
const FEWEST_POSTS = 2;

export function countPresence(
  featuresOf: (row: number) => Int32Array,
  featureCount: number,
  rows: readonly number[],
  positive: Uint8Array,
): PresenceCounts {
  const [positives, negatives] = [new Int32Array(featureCount), new Int32Array(featureCount)];
  for (const row of rows) {
    const features = featuresOf(row);
    const tally = positive[row] ? positives : negatives;
    for (let at = 0; at < features.length; at++) tally[features[at]!]!++;
  }
  return { positives, negatives, allPositives: sum(rows.map((row) => positive[row]!)), allCount: rows.length };
}

/** The information gain of each feature, and NaN for those that the filter removes. */
export function binaryGains(
  { positives, negatives, allPositives, allCount }: PresenceCounts,
  leastGain: number,
): Float32Array {
  const gains = new Float32Array(positives.length).fill(Number.NaN);
  for (let feature = 0; feature < gains.length; feature++) {
    const count = positives[feature]! + negatives[feature]!;
    if (count < FEWEST_POSTS) continue;
    const gain = informationGain(positives[feature]!, count, allPositives, allCount);
    if (gain >= leastGain) gains[feature] = gain;
  }
  return gains;
}

/**
 * The geometric mean of a feature's idf and the size of its naive Bayes log-count ratio (Wang and Manning, 2012): it is
 * high for one that is rare and leans to a label. Only features with a gain count.
 */
export function ratioWeights(
  { positives, negatives, allPositives, allCount }: PresenceCounts,
  gains: Float32Array,
): Float32Array {
  const isKept = (_: number, feature: number): boolean => !Number.isNaN(gains[feature]);
  const usualRatio = Math.log((1 + sum(positives.filter(isKept))) / (1 + sum(negatives.filter(isKept))));
  const share = allPositives / allCount;
  return gains.map((gain, feature) => {
    if (Number.isNaN(gain)) return 0;
    const ratio = Math.log((positives[feature]! + 2 * share) / (negatives[feature]! + 2 * (1 - share))) - usualRatio;
    const idf = 1 + Math.log((1 + allCount) / (1 + positives[feature]! + negatives[feature]!));
    return Math.sqrt(Math.abs(ratio) * idf);
  });
}
