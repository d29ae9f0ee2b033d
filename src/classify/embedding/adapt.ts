import { sum } from '../../base/collections.js';
import { indexOfLargest, mean } from '../../stats/metrics.js';
import { added, type LinearModel, marginOf, scaled, scoresOf } from './linear-model.js';
import { balanced, fitLogistic } from './logistic.js';

const SURE_SHARE = 0.6;
const FEWEST_A_LABEL = 10;
const GUESSED_EVIDENCE = 500;
/** With this many real labels, unlabelled text gets half the say that it has with none. */
const HALVING_REAL_LABELS = 100;
const CLUSTERING_ROUNDS = 20;

/** Moves a model towards unlabelled real rows: halfway if it has had no real labels, and less the more it has had. */
export function adapt(
  model: LinearModel,
  rows: readonly Float32Array[],
  labelCount: number,
  realLabels: number,
): LinearModel {
  const say = 0.5 / (1 + realLabels / HALVING_REAL_LABELS);
  const trained = selfTrained(model, rows, labelCount, say);
  return labelCount === 2 ? [recentred(trained[0]!, rows, say)] : trained;
}

/**
 * Labels the rows that the model is surest of, fits them, and blends the two. One round only: more drift towards
 * whatever divides the real posts most, which need not be risk.
 */
function selfTrained(model: LinearModel, rows: readonly Float32Array[], labelCount: number, say: number): LinearModel {
  const scores = rows.map((row) => scoresOf(model, row));
  const guesses = scores.map((each, index) => {
    const label = indexOfLargest(each);
    const runnerUp = Math.max(...each.filter((_, other) => other !== label));
    return { row: rows[index]!, label, weight: 1, lead: each[label]! - runnerUp };
  });
  const sure = guesses.sort((first, second) => second.lead - first.lead).slice(0, Math.ceil(SURE_SHARE * rows.length));
  const plentiful = [...Map.groupBy(sure, ({ label }) => label).values()].filter(
    ({ length }) => length >= FEWEST_A_LABEL,
  );
  if (plentiful.length < labelCount) return model;

  const guessed = fitLogistic(balanced(sure, labelCount), labelCount, GUESSED_EVIDENCE / sure.length);
  // Guessed labels separate too well, so their model is brought down to the first one's confidence.
  const toSameSpread = spreadOf(scores) / spreadOf(rows.map((row) => scoresOf(guessed, row)));
  return added(scaled(model, 1 - say), scaled(guessed, say * toSameSpread));
}

function spreadOf(scores: readonly (readonly number[])[]): number {
  const variances = scores[0]!.map((_, label) => {
    const column = scores.map((row) => row[label]!);
    const centre = mean(column);
    return sum(column.map((score) => (score - centre) ** 2));
  });
  return Math.sqrt(sum(variances));
}

/**
 * Lowers the threshold towards the gap between the two clusters that the rows' scores form. A gap above it mostly parts
 * the posts that say it outright from other at-risk ones, so the threshold is never raised.
 */
function recentred(plane: Float64Array, rows: readonly Float32Array[], say: number): Float64Array {
  const margins = rows.map((row) => marginOf(plane, row));
  let gap = mean(margins);
  let [lower, upper] = [0, 0];
  for (let round = 0; round < CLUSTERING_ROUNDS; round++) {
    lower = mean(margins.filter((margin) => margin <= gap));
    upper = mean(margins.filter((margin) => margin > gap));
    gap = (lower + upper) / 2;
  }
  // Where one label is rare, both clusters belong to the other, and their gap is no threshold.
  return gap < 0 && upper > 0 ? plane.with(-1, plane.at(-1)! - say * gap) : plane;
}
