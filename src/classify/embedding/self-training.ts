import { groupBy, sum } from '../../base/collections.js';
import { indexOfLargest } from '../../stats/metrics.js';
import { added, type LinearModel, scaled, scoresOf } from './linear-model.js';
import { balanced, fitLogistic } from './logistic.js';

const SURE_SHARE = 0.6;
const FEWEST_A_LABEL = 10;
const GUESSED_EVIDENCE = 500;
/** With this many real labels, guessed ones get half the say that they have with none. */
const HALVING_REAL_LABELS = 100;

/**
 * One round of self-training: labels the unlabelled rows that the model is surest of, fits them, and blends the two.
 * More rounds drift towards whatever divides the real posts most, which need not be risk.
 */
export function selfTrain(
  model: LinearModel,
  rows: readonly Float32Array[],
  labelCount: number,
  realLabels: number,
): LinearModel {
  const scores = rows.map((row) => scoresOf(model, row));
  const guesses = scores.map((each, index) => {
    const label = indexOfLargest(each);
    const runnerUp = Math.max(...each.filter((_, other) => other !== label));
    return { row: rows[index]!, label, weight: 1, lead: each[label]! - runnerUp };
  });
  const sure = guesses.sort((first, second) => second.lead - first.lead).slice(0, Math.ceil(SURE_SHARE * rows.length));
  const plentiful = [...groupBy(sure, ({ label }) => label).values()].filter(({ length }) => length >= FEWEST_A_LABEL);
  if (plentiful.length < labelCount) return model;

  const guessed = fitLogistic(balanced(sure, labelCount), labelCount, GUESSED_EVIDENCE / sure.length);
  const say = 0.5 / (1 + realLabels / HALVING_REAL_LABELS);
  // Guessed labels separate too well, so their model is brought down to the first one's confidence.
  const toSameSpread = spreadOf(scores) / spreadOf(rows.map((row) => scoresOf(guessed, row)));
  return added(scaled(model, 1 - say), scaled(guessed, say * toSameSpread));
}

function spreadOf(scores: readonly (readonly number[])[]): number {
  const variances = scores[0]!.map((_, label) => {
    const column = scores.map((row) => row[label]!);
    const mean = sum(column) / column.length;
    return sum(column.map((score) => (score - mean) ** 2));
  });
  return Math.sqrt(sum(variances));
}
