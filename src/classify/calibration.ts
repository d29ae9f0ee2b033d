import { sum } from '../base/collections.js';
import { softmax } from '../stats/vectors.js';

/** Probabilities are the softmax of `scale * score + offset`. A label that training lacked has no offset, and gets 0. */
export interface Calibration {
  readonly scale: number;
  readonly offsets: readonly (number | null)[];
}

/** The scores, one for each label, that an example got from a fit that had not seen it. */
export interface HeldOut {
  readonly scores: readonly number[];
  readonly label: number;
  readonly weight: number;
}

/** Spreads of the priors, which decide when few examples are held out and fade when many are. */
const SCALE_SPREAD = 0.5;
const OFFSET_SPREAD = 1.5;
/** Held-out scores that look useless must not flatten or reverse the ranking. */
const SMALLEST_SCALE_SHARE = 0.25;
const MOST_ROUNDS = 50;

export function calibrated(scores: readonly number[], { scale, offsets }: Calibration): number[] {
  return softmax(offsets.map((offset, label) => (offset === null ? -Infinity : scale * scores[label]! + offset)));
}

/**
 * Platt scaling for any number of labels. The held-out examples are weighted so that each label has the share that it
 * had in training (`labelWeights`); unweighted, calibration would undo class balance and cost.
 */
export function fitCalibration(
  heldOut: readonly HeldOut[],
  labelWeights: readonly number[],
  usualScale: number,
): Calibration {
  const shares = labelWeights.map((weight) => weight / sum(labelWeights));
  const usualOffsets = shares.map((share) => (share > 0 ? Math.log(share) : null));
  const calibration = { scale: usualScale, offsets: [...usualOffsets] };
  const examples = withShares(heldOut, shares);
  for (let round = 0; round < MOST_ROUNDS && examples.length > 0; round++) {
    const { scale } = calibration;
    const stretch = newtonStep(examples, calibration, null, scale - usualScale, SCALE_SPREAD * usualScale);
    calibration.scale = Math.max(scale + stretch, SMALLEST_SCALE_SHARE * usualScale);
    let moved = Math.abs(calibration.scale - scale);
    usualOffsets.forEach((usual, label) => {
      if (usual === null) return;
      const shift = newtonStep(examples, calibration, label, calibration.offsets[label]! - usual, OFFSET_SPREAD);
      calibration.offsets[label]! += shift;
      moved += Math.abs(shift);
    });
    if (moved < 0.01) break;
  }
  return calibration;
}

/** Nothing, if a label of the training data is missing: its offset would run away. */
function withShares(heldOut: readonly HeldOut[], shares: readonly number[]): HeldOut[] {
  const usable = heldOut.filter(({ label }) => shares[label]! > 0);
  const totals = shares.map(() => 0);
  for (const { label, weight } of usable) totals[label]! += weight;
  if (shares.some((share, label) => share > 0 && totals[label] === 0)) return [];
  const shared = usable.map((each) => ({ ...each, weight: (each.weight * shares[each.label]!) / totals[each.label]! }));
  // Uneven weights carry less evidence, so their total is Kish's effective sample size.
  const effectiveSize = 1 / sum(shared.map(({ weight }) => weight ** 2));
  return shared.map((each) => ({ ...each, weight: each.weight * effectiveSize }));
}

/** The change to one label's offset, or with no label to the scale. It is at most 1, so that it cannot overshoot far. */
function newtonStep(
  examples: readonly HeldOut[],
  calibration: Calibration,
  offsetOf: number | null,
  fromUsual: number,
  spread: number,
): number {
  const indicator = calibration.offsets.map((_, label) => Number(label === offsetOf));
  let slope = fromUsual / spread ** 2;
  let curvature = 1 / spread ** 2;
  for (const { scores, label, weight } of examples) {
    const effects = offsetOf === null ? scores : indicator;
    const probabilities = calibrated(scores, calibration);
    let expected = 0;
    let expectedSquare = 0;
    for (let each = 0; each < effects.length; each++) {
      expected += probabilities[each]! * effects[each]!;
      expectedSquare += probabilities[each]! * effects[each]! ** 2;
    }
    slope += weight * (expected - effects[label]!);
    curvature += weight * (expectedSquare - expected ** 2);
  }
  return Math.max(-1, Math.min(1, -slope / curvature));
}
