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
  // Plain loops: a study's bootstrap comes here once for each cell of each resample.
  const perLabel: LabelScores[] = [];
  const totals = { hits: 0, support: 0, recall: 0, f1: 0, trueLabels: 0, usedLabels: 0 };
  for (let label = 0; label < confusion.length; label++) {
    const row = confusion[label]!;
    const hits = row[label]!;
    let support = 0;
    let claimed = 0;
    for (let column = 0; column < row.length; column++) support += row[column]!;
    for (let truth = 0; truth < confusion.length; truth++) claimed += confusion[truth]![label]!;
    const recall = share(hits, support);
    const f1 = share(2 * hits, support + claimed);
    perLabel.push({ precision: share(hits, claimed), recall, f1, support });
    totals.hits += hits;
    totals.support += support;
    totals.recall += recall;
    totals.f1 += f1;
    if (support > 0) totals.trueLabels++;
    if (support + claimed > 0) totals.usedLabels++;
  }
  return {
    accuracy: share(totals.hits, totals.support),
    balancedAccuracy: totals.recall / totals.trueLabels,
    macroF1: totals.f1 / totals.usedLabels,
    perLabel,
  };
}

/** The index of the largest value; the first, in a tie. */
export function indexOfLargest(values: ArrayLike<number>): number {
  let best = 0;
  for (let index = 1; index < values.length; index++) if (values[index]! > values[best]!) best = index;
  return best;
}
