import { range } from '../../base/collections.js';
import { minimise } from '../../stats/minimise.js';
import { softmax } from '../../stats/vectors.js';
import { added, type LinearModel, marginOf, planeCount, scoresOf } from './linear-model.js';

export interface Point {
  readonly row: Float32Array;
  /** From 0 up to the number of labels. */
  readonly label: number;
  readonly weight: number;
}

const TOLERANCE = 2e-3;
/** About the spread of centred embeddings in their widest direction, so that the bias converges at the weights' pace. */
const BIAS_SCALE = 0.25;
/** About as firm as 30 posts would be, so that a handful cannot drag the prior's threshold far. */
const BIAS_PULL = 0.5;

/** Gives each label the same total weight, and a point a mean weight of 1. Rounded, so that no earlier scaling shows. */
export function balanced(points: readonly Point[], labelCount: number): Point[] {
  const totals = new Float64Array(labelCount);
  for (const { label, weight } of points) totals[label]! += weight;
  const share = points.length / labelCount;
  return points.map(({ row, label, weight }) => ({
    row,
    label,
    weight: Math.fround((weight * share) / totals[label]!),
  }));
}

export function logLoss(probabilities: readonly number[], { label, weight }: Point): number {
  return -weight * Math.log(Math.max(probabilities[label]!, Number.MIN_VALUE));
}

/**
 * Logistic regression with scikit-learn's `C` as `freedom`. The penalty pulls the weights towards `prior`, or else
 * towards zero; the bias is free without a prior. Every label must have a point.
 */
export function fitLogistic(
  points: readonly Point[],
  labelCount: number,
  freedom: number,
  prior?: LinearModel,
): LinearModel {
  const width = points[0]!.row.length;
  const planes = planeCount(labelCount);
  const centre = meanRow(points);
  const planeIn = (vector: Float64Array, plane: number): Float64Array =>
    vector.subarray(plane * (width + 1), (plane + 1) * (width + 1));

  // The search runs on centred rows, where it needs far fewer steps.
  const modelAt = (vector: Float64Array): LinearModel => {
    const model = range(planes).map((plane) => {
      const weights = planeIn(vector, plane).slice();
      const bias = weights[width]! * BIAS_SCALE;
      weights[width] = 0;
      weights[width] = bias - marginOf(weights, centre);
      return weights;
    });
    return prior ? added(model, prior) : model;
  };
  const objective = (vector: Float64Array, gradient: Float64Array): number => {
    const slopes = range(planes).map((plane) => planeIn(gradient, plane).fill(0));
    let loss = accumulateLoss(modelAt(vector), points, slopes);
    slopes.forEach((slope, plane) => {
      const weights = planeIn(vector, plane);
      for (let at = 0; at < width; at++) {
        slope[at]! += weights[at]! / freedom - slope[width]! * centre[at]!;
        loss += weights[at]! ** 2 / (2 * freedom);
      }
      const pull = prior ? weights[width]! * BIAS_PULL : 0;
      slope[width] = slope[width]! * BIAS_SCALE + pull;
      loss += (pull * weights[width]!) / 2;
    });
    return loss;
  };
  return modelAt(minimise(objective, planes * (width + 1), TOLERANCE));
}

function accumulateLoss(model: LinearModel, points: readonly Point[], slopes: readonly Float64Array[]): number {
  let loss = 0;
  for (const point of points) {
    const probabilities = softmax(scoresOf(model, point.row));
    loss += logLoss(probabilities, point);
    for (let plane = 0; plane < slopes.length; plane++) {
      const label = slopes.length === 1 ? 1 : plane;
      addRow(slopes[plane]!, point.row, point.weight * (probabilities[label]! - Number(label === point.label)));
    }
  }
  return loss;
}

function addRow(plane: Float64Array, row: Float32Array, factor: number): void {
  let at = 0;
  for (; at + 3 < row.length; at += 4) {
    plane[at]! += factor * row[at]!;
    plane[at + 1]! += factor * row[at + 1]!;
    plane[at + 2]! += factor * row[at + 2]!;
    plane[at + 3]! += factor * row[at + 3]!;
  }
  for (; at < row.length; at++) plane[at]! += factor * row[at]!;
  plane[row.length]! += factor;
}

function meanRow(points: readonly Point[]): Float32Array {
  const total = new Float64Array(points[0]!.row.length + 1);
  for (const { row, weight } of points) addRow(total, row, weight);
  const totalWeight = total.at(-1)!;
  return new Float32Array(total.subarray(0, -1).map((value) => value / totalWeight));
}
