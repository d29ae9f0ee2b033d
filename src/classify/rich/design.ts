import type { Candidate } from './candidate.js';
import { MEASURE_GROUPS, MOST_TOPICS, NUMERIC_FEATURES } from './groups.js';
import type { Design, NumericColumn } from './matrix.js';
import type { Fitted, Table } from './prepare.js';
import { selectFeatures } from './selection.js';

/** Beside a row of length 1, one standard deviation of a measure counts this much. */
const MEASURE_SCALE = 0.05;
/** The four topic models repeat each other, and at full scale they outweigh the n-grams. */
const TOPIC_SCALE = 0.25;

/** The columns that a candidate makes of one fit's features, and the table's feature behind each column. */
export function designOf(table: Table, fitted: Fitted, candidate: Candidate): { design: Design; features: Int32Array } {
  const features = selectFeatures(fitted, table.groupOf, candidate.selection, candidate.units);
  const firstNumeric = table.groupOf.length - NUMERIC_FEATURES.length;
  const binary = features.subarray(0, 1 + features.findLastIndex((feature) => feature < firstNumeric));
  const columnOf = new Int32Array(firstNumeric).fill(-1);
  const presentValues = new Float32Array(binary.length).fill(1);
  const unitLength = candidate.weighting === 'ratio';
  for (let column = 0; column < binary.length; column++) {
    columnOf[binary[column]!] = column;
    if (unitLength) presentValues[column] = fitted.ratioWeights[binary[column]!]!;
  }
  const numeric = [...features.subarray(binary.length)].map((feature) =>
    numericColumn(NUMERIC_FEATURES[feature - firstNumeric]!.place, fitted, candidate),
  );
  return { design: { columnOf, presentValues, unitLength, numeric }, features };
}

function numericColumn(place: number, { spreads }: Fitted, { weighting, kernel }: Candidate): NumericColumn {
  const { lowest, highest, mean, deviation } = spreads[place]!;
  if (weighting === 'binary') {
    // Scaled to [0, 1]. For a linear kernel, centring only moves the bias, and it spares the solver many passes.
    return { place, lowest, highest, origin: kernel === 'linear' ? mean : lowest, scale: 1 / (highest - lowest) };
  }
  const isTopic = place >= MEASURE_GROUPS.length && place < MEASURE_GROUPS.length + MOST_TOPICS;
  return { place, lowest, highest, origin: mean, scale: isTopic ? TOPIC_SCALE : MEASURE_SCALE / deviation };
}
