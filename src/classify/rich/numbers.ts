import { MEASURE_GROUPS, NUMBERS_A_POST } from './groups.js';
import type { Post } from './reader.js';
import { informationGain } from './selection.js';

/** Of each of a post's numbers, over the training posts. */
export interface Spread {
  readonly lowest: number;
  readonly highest: number;
  readonly mean: number;
  readonly deviation: number;
}

/** Fills `numbers` with `NUMBERS_A_POST` for each post. */
export function writeNumbers(
  posts: readonly Post[],
  scoreTopics: (lemmas: Int32Array) => ArrayLike<number>,
  numbers: Float32Array,
): void {
  posts.forEach(({ measures, lemmas }, row) => {
    numbers.set(measures, row * NUMBERS_A_POST);
    numbers.set(scoreTopics(lemmas), row * NUMBERS_A_POST + MEASURE_GROUPS.length);
  });
}

export function spreadOf(numbers: Float32Array, place: number, rows: readonly number[]): Spread {
  let lowest = Infinity;
  let highest = -Infinity;
  let total = 0;
  let squares = 0;
  for (const row of rows) {
    const value = numbers[row * NUMBERS_A_POST + place]!;
    lowest = Math.min(lowest, value);
    highest = Math.max(highest, value);
    total += value;
    squares += value * value;
  }
  const mean = total / rows.length;
  return { lowest, highest, mean, deviation: Math.sqrt(Math.max(0, squares / rows.length - mean * mean)) };
}

/** The information gain of whether a number is above its mean. */
export function numericGain(
  numbers: Float32Array,
  place: number,
  { mean }: Spread,
  rows: readonly number[],
  positive: ArrayLike<number>,
): number {
  let above = 0;
  let positivesAbove = 0;
  let positives = 0;
  for (const row of rows) {
    const isAbove = Number(numbers[row * NUMBERS_A_POST + place]! > mean);
    above += isAbove;
    positivesAbove += isAbove * positive[row]!;
    positives += positive[row]!;
  }
  return informationGain(positivesAbove, above, positives, rows.length);
}
