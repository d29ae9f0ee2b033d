import { sum } from '../base/collections.js';

/** Stands for a prediction where a classifier gave none. It is a miss for the true label, and no label's false alarm. */
export const UNANSWERED = -1;

/** A row for each true label, and a column for each predicted one. One more column holds the unanswered. */
export type Confusion = readonly (readonly number[])[];

export interface LabelScores {
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
  readonly support: number;
}

export interface Scores {
  readonly accuracy: number;
  readonly balancedAccuracy: number;
  readonly macroF1: number;
  readonly perLabel: readonly LabelScores[];
}

/** Labels are indexes. `counts` says how many times each sample counts, as in a bootstrap resample. */
export function confusionOf(
  truth: ArrayLike<number>,
  predicted: ArrayLike<number>,
  labelCount: number,
  counts?: ArrayLike<number>,
): number[][] {
  const width = labelCount + 1;
  const cells = new Float64Array(labelCount * width);
  for (let sample = 0; sample < truth.length; sample++) {
    const answer = predicted[sample]!;
    cells[truth[sample]! * width + (answer === UNANSWERED ? labelCount : answer)]! += counts ? counts[sample]! : 1;
  }
  return Array.from({ length: labelCount }, (_, label) => [...cells.subarray(label * width, (label + 1) * width)]);
}

export function mean(values: readonly number[] | Float64Array): number {
  return sum(values) / values.length;
}

function share(part: number, whole: number): number {
  return whole > 0 ? part / whole : 0;
}

/**
 * As in scikit-learn: a ratio over nothing is 0, macro-F1 averages the labels that are true or predicted at least
 * once, and balanced accuracy averages those that are true at least once.
 */
export function scoresOf(confusion: Confusion): Scores {
  const hits = confusion.map((row, label) => row[label]!);
  const claimed = confusion.map((_, label) => sum(confusion.map((row) => row[label]!)));
  const perLabel = confusion.map((row, label) => {
    const support = sum(row);
    return {
      precision: share(hits[label]!, claimed[label]!),
      recall: share(hits[label]!, support),
      f1: share(2 * hits[label]!, support + claimed[label]!),
      support,
    };
  });
  return {
    accuracy: share(sum(hits), sum(perLabel.map(({ support }) => support))),
    balancedAccuracy: mean(perLabel.filter(({ support }) => support > 0).map(({ recall }) => recall)),
    macroF1: mean(perLabel.filter(({ support }, label) => support + claimed[label]! > 0).map(({ f1 }) => f1)),
    perLabel,
  };
}

/** The index of the largest value; the first, in a tie. */
export function indexOfLargest(values: ArrayLike<number>): number {
  let best = 0;
  for (let index = 1; index < values.length; index++) if (values[index]! > values[best]!) best = index;
  return best;
}
