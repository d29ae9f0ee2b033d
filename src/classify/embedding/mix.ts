import { sum } from '../../base/collections.js';
import { Random } from '../../base/random.js';
import { kFolds } from '../../corpus/splits.js';
import { indexOfLargest } from '../../stats/metrics.js';
import { softmax } from '../../stats/vectors.js';
import { type LinearModel, scaled, scoresOf } from './linear-model.js';
import { balanced, fitLogistic, logLoss, type Point } from './logistic.js';

export interface Sourced extends Point {
  readonly group: string;
  readonly real: boolean;
}

/**
 * However large, a synthetic set is fitted only as freely as this many posts would be at C = 1. Its broad direction
 * carries over to real posts, and its fine detail is the generator's habits.
 */
const SYNTHETIC_EVIDENCE = 150;
/** Synthetic posts at risk match the patterns far more often than real ones, so their fit reads the count at this share. */
const PATTERN_TRUST = 2 / 3;
const REAL_FREEDOM = 3;
const SYNTHETIC_WEIGHTS = [1, 2, 0];
/** The held-out log loss that another weight must save to displace the first. */
const CONVINCING_GAIN = 1;
const FOLDS = 3;
const MOST_POINTS_FOR_CHOOSING = 150;

/** A study mixes one synthetic set with many draws of real posts, so the last fit is usually the one wanted. */
let lastSynthetic: { points: readonly Point[]; model: LinearModel } | undefined;

function fitSynthetic(unbalanced: readonly Point[], labelCount: number, patternColumn?: number): LinearModel {
  const points = balanced(unbalanced, labelCount);
  const isSame = ({ row, label, weight }: Point, at: number): boolean =>
    row === points[at]!.row && label === points[at]!.label && weight === points[at]!.weight;
  if (lastSynthetic?.points.length !== points.length || !lastSynthetic.points.every(isSame)) {
    const freedom = Math.min(SYNTHETIC_EVIDENCE / points.length, REAL_FREEDOM);
    const damped = <Vector extends Float32Array | Float64Array>(vector: Vector): Vector =>
      patternColumn === undefined
        ? vector
        : (vector.with(patternColumn, PATTERN_TRUST * vector[patternColumn]!) as Vector);
    const dampedPoints = points.map((point) => ({ ...point, row: damped(point.row) }));
    lastSynthetic = { points, model: fitLogistic(dampedPoints, labelCount, freedom).map(damped) };
  }
  return lastSynthetic.model;
}

/** Fits the synthetic points, and then the real ones with that fit as their prior, so more real text leaves it less say. */
export function fitMix(
  points: readonly Sourced[],
  labelCount: number,
  seed: number,
  patternColumn?: number,
): LinearModel {
  const hasEveryLabel = (some: readonly Point[]): boolean =>
    new Set(some.map(({ label }) => label)).size === labelCount;
  const fitReal = (some: readonly Point[], prior?: LinearModel): LinearModel =>
    fitLogistic(balanced(some, labelCount), labelCount, REAL_FREEDOM, prior);

  const real = points.filter((point) => point.real);
  const synthetic = points.filter((point) => !point.real);
  // A side that lacks a label cannot be fitted alone.
  if (!hasEveryLabel(real)) return fitSynthetic(points, labelCount, patternColumn);
  if (!hasEveryLabel(synthetic)) return fitReal(points);

  const prior = fitSynthetic(synthetic, labelCount, patternColumn);
  const priorAt = (weight: number): LinearModel | undefined => (weight > 0 ? scaled(prior, weight) : undefined);
  const chosenOn = new Random(seed, 'synthetic weight').shuffled(real).slice(0, MOST_POINTS_FOR_CHOOSING);
  const named = balanced(chosenOn, labelCount).map((point, at) => ({
    point,
    group: chosenOn[at]!.group,
    label: String(point.label),
  }));
  const folds = kFolds(named, FOLDS, seed)
    .map(({ train, held }) => ({ train: train.map(({ point }) => point), held: held.map(({ point }) => point) }))
    .filter(({ train }) => hasEveryLabel(train));
  const merits = SYNTHETIC_WEIGHTS.map((weight, rank) => {
    const losses = folds.flatMap(({ train, held }) => {
      const model = fitReal(train, priorAt(weight));
      return held.map((point) => logLoss(softmax(scoresOf(model, point.row)), point));
    });
    return (rank === 0 ? CONVINCING_GAIN : 0) - sum(losses);
  });
  return fitReal(real, priorAt(SYNTHETIC_WEIGHTS[indexOfLargest(merits)]!));
}
