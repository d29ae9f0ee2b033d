import { Failure } from '../../base/errors.js';
import type { Random } from '../../base/random.js';
import { indexOfLargest } from '../../stats/metrics.js';

/** A token is never drawn when it is less likely than this share of the likeliest one. */
const MIN_P = 0.05;
/** Small models fall into loops. This is taken from a token's logit each time it has followed the last two before. */
const REPEAT_PENALTY = 1.5;

/** Draws the token after `written`, and may change `logits`. At temperature 0 it takes the likeliest, with no penalty. */
export function sampleToken(
  logits: Float32Array,
  written: readonly number[],
  temperature: number,
  random: Random,
): number {
  if (temperature > 0) penaliseRepeats(logits, written);
  const best = indexOfLargest(logits);
  const peak = logits[best]!;
  if (!Number.isFinite(peak))
    throw new Failure('The model gives no usable numbers. Copy or download its weights again.');
  if (temperature === 0) return best;

  const floor = peak + temperature * Math.log(MIN_P);
  const candidates: number[] = [];
  const totals: number[] = [];
  let total = 0;
  for (let token = 0; token < logits.length; token++) {
    if (logits[token]! < floor) continue;
    total += Math.exp((logits[token]! - peak) / temperature);
    candidates.push(token);
    totals.push(total);
  }
  const drawn = random.float() * total;
  return candidates[totals.findIndex((upTo) => upTo > drawn)]!;
}

function penaliseRepeats(logits: Float32Array, written: readonly number[]): void {
  for (let index = 2; index < written.length; index++) {
    if (written[index - 2] === written.at(-2) && written[index - 1] === written.at(-1)) {
      logits[written[index]!]! -= REPEAT_PENALTY;
    }
  }
}
