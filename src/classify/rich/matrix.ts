import type { SparseMatrix } from '../svm/sparse.js';
import { NUMBERS_A_POST } from './groups.js';
import type { Presence } from './prepare.js';

export interface NumericColumn {
  readonly place: number;
  readonly lowest: number;
  readonly highest: number;
  readonly origin: number;
  readonly scale: number;
}

/** How features become the columns of a matrix: the binary ones first, and then the numeric ones. */
export interface Design {
  /** For each binary feature, its column or -1. */
  readonly columnOf: Int32Array;
  /** For each binary column, its value when present. */
  readonly presentValues: Float32Array;
  /** Whether each row's binary part is then scaled to length 1. */
  readonly unitLength: boolean;
  readonly numeric: readonly NumericColumn[];
}

/** Somewhere to build matrices, one after another, without allocating for each. */
export class MatrixBuilder {
  #columns = new Int32Array(0);
  #values = new Float32Array(0);

  /** The matrix is valid until the next call. */
  build({ rowStarts: starts, features }: Presence, numbers: Float32Array, design: Design): SparseMatrix {
    const { columnOf, presentValues, unitLength, numeric } = design;
    const rowCount = starts.length - 1;
    const capacity = starts[rowCount]! + rowCount * numeric.length + 1;
    if (this.#columns.length < capacity) {
      this.#columns = new Int32Array(Math.ceil(1.2 * capacity));
      this.#values = new Float32Array(this.#columns.length);
    }
    const [columns, values] = [this.#columns, this.#values];
    const rowStarts = new Int32Array(rowCount + 1);
    const numericColumns = new Int32Array(numeric.map((_, index) => presentValues.length + index));
    const places = new Int32Array(numeric.map(({ place }) => place));
    const scalings = new Float64Array(4 * numeric.length);
    numeric.forEach(({ lowest, highest, origin, scale }, index) => {
      scalings.set([lowest, highest, origin, scale], 4 * index);
    });
    for (let row = 0; row < rowCount; row++) {
      const end = writeColumns(features, starts[row]!, starts[row + 1]!, columnOf, columns, rowStarts[row]!);
      writeValues(columns, rowStarts[row]!, end, presentValues, unitLength, values);
      columns.set(numericColumns, end);
      writeScaled(numbers, row * NUMBERS_A_POST, places, scalings, values, end);
      rowStarts[row + 1] = end + numeric.length;
    }
    return { rowStarts, columns, values, columnCount: presentValues.length + numeric.length };
  }
}

function writeColumns(
  features: Int32Array,
  from: number,
  to: number,
  columnOf: Int32Array,
  columns: Int32Array,
  start: number,
): number {
  let end = start;
  for (let at = from; at < to; at++) {
    const column = columnOf[features[at]!]!;
    // No branch: whether a feature is selected is a coin toss to the processor.
    columns[end] = column;
    end += ~column >>> 31;
  }
  return end;
}

function writeValues(
  columns: Int32Array,
  start: number,
  end: number,
  presentValues: Float32Array,
  unitLength: boolean,
  values: Float32Array,
): void {
  let squaredLength = 0;
  for (let at = start; at < end; at++) {
    const value = presentValues[columns[at]!]!;
    values[at] = value;
    squaredLength += value * value;
  }
  if (!unitLength || squaredLength === 0) return;
  const scale = 1 / Math.sqrt(squaredLength);
  for (let at = start; at < end; at++) values[at]! *= scale;
}

/** `scalings` holds each column's lowest, highest, origin and scale. A value outside the training range is clipped. */
function writeScaled(
  numbers: Float32Array,
  from: number,
  places: Int32Array,
  scalings: Float64Array,
  values: Float32Array,
  start: number,
): void {
  for (let index = 0; index < places.length; index++) {
    let value = numbers[from + places[index]!]!;
    if (value < scalings[4 * index]!) value = scalings[4 * index]!;
    if (value > scalings[4 * index + 1]!) value = scalings[4 * index + 1]!;
    values[start + index] = (value - scalings[4 * index + 2]!) * scalings[4 * index + 3]!;
  }
}
