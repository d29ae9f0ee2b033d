import { dot } from './vectors.js';

/** Returns the value at `point`, and writes the gradient there into `gradient`. */
export type Objective = (point: Float64Array, gradient: Float64Array) => number;

const REMEMBERED_STEPS = 8;
const MOST_STEPS = 200;
const MOST_HALVINGS = 30;
const SUFFICIENT_DECREASE = 1e-4;

interface PastStep {
  readonly moved: Float64Array;
  readonly gradientChange: Float64Array;
  readonly curvature: number;
}

/** `target += factor * source` */
function addScaled(target: Float64Array, factor: number, source: Float64Array): Float64Array {
  for (let at = 0; at < target.length; at++) target[at]! += factor * source[at]!;
  return target;
}

/** L-BFGS from the origin, for a smooth convex objective. Stops once the gradient has shrunk to `tolerance` of its first length. */
export function minimise(objective: Objective, size: number, tolerance: number): Float64Array {
  let point: Float64Array = new Float64Array(size);
  let gradient = new Float64Array(size);
  let value = objective(point, gradient);
  const enough = tolerance ** 2 * dot(gradient, gradient);
  const past: PastStep[] = [];
  for (let step = 0; step < MOST_STEPS && dot(gradient, gradient) > enough; step++) {
    const uphill = newtonDirection(gradient, past);
    const slope = dot(uphill, gradient);
    const nextGradient = new Float64Array(size);
    let next = point;
    let nextValue = value;
    for (let length = 1; length > 2 ** -MOST_HALVINGS; length /= 2) {
      next = addScaled(point.slice(), -length, uphill);
      nextValue = objective(next, nextGradient);
      if (nextValue <= value - SUFFICIENT_DECREASE * length * slope) break;
    }
    const moved = addScaled(next.slice(), -1, point);
    const gradientChange = addScaled(nextGradient.slice(), -1, gradient);
    const curvature = dot(moved, gradientChange);
    if (!(nextValue < value && curvature > 0)) break;
    if (past.unshift({ moved, gradientChange, curvature }) > REMEMBERED_STEPS) past.pop();
    [point, gradient, value] = [next, nextGradient, nextValue];
  }
  return point;
}

/** The two-loop recursion. `past` has the newest step first. */
function newtonDirection(gradient: Float64Array, past: readonly PastStep[]): Float64Array {
  const remainder = gradient.slice();
  const shares = past.map(({ moved, gradientChange, curvature }) => {
    const share = dot(moved, remainder) / curvature;
    addScaled(remainder, -share, gradientChange);
    return share;
  });
  const [newest] = past;
  const scale = newest
    ? newest.curvature / dot(newest.gradientChange, newest.gradientChange)
    : 1 / Math.sqrt(dot(gradient, gradient));
  const direction = addScaled(new Float64Array(gradient.length), scale, remainder);
  for (let age = past.length - 1; age >= 0; age--) {
    const { moved, gradientChange, curvature } = past[age]!;
    addScaled(direction, shares[age]! - dot(gradientChange, direction) / curvature, moved);
  }
  return direction;
}
