export function dot(first: Float32Array | Float64Array, second: Float32Array | Float64Array): number {
  let total = 0;
  for (let at = 0; at < first.length; at++) total += first[at]! * second[at]!;
  return total;
}

/** Turns scores into probabilities, in place. */
export function softmax(scores: number[]): number[] {
  let highest = -Infinity;
  for (const score of scores) if (score > highest) highest = score;
  let total = 0;
  for (let label = 0; label < scores.length; label++) {
    scores[label] = Math.exp(scores[label]! - highest);
    total += scores[label]!;
  }
  for (let label = 0; label < scores.length; label++) scores[label]! /= total;
  return scores;
}
