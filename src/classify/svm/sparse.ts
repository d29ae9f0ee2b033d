/** Compressed sparse rows: row `r` has the entries from `rowStarts[r]` up to `rowStarts[r + 1]`, in any order. */
export interface SparseMatrix {
  readonly rowStarts: Int32Array;
  readonly columns: Int32Array;
  readonly values: Float32Array;
  readonly columnCount: number;
}

export function dotRow({ rowStarts, columns, values }: SparseMatrix, row: number, vector: Float32Array): number {
  const end = rowStarts[row + 1]!;
  // Two sums, since each addition has to wait for the one before it.
  let even = 0;
  let odd = 0;
  let at = rowStarts[row]!;
  for (; at + 1 < end; at += 2) {
    even += values[at]! * vector[columns[at]!]!;
    odd += values[at + 1]! * vector[columns[at + 1]!]!;
  }
  return even + odd + (at < end ? values[at]! * vector[columns[at]!]! : 0);
}

/** `vector += factor * matrix[row]` */
export function addRow(matrix: SparseMatrix, row: number, factor: number, vector: Float32Array): void {
  const { rowStarts, columns, values } = matrix;
  const end = rowStarts[row + 1]!;
  for (let at = rowStarts[row]!; at < end; at++) vector[columns[at]!]! += factor * values[at]!;
}

export function squaredRowLength({ rowStarts, values }: SparseMatrix, row: number): number {
  const end = rowStarts[row + 1]!;
  let total = 0;
  for (let at = rowStarts[row]!; at < end; at++) total += values[at]! * values[at]!;
  return total;
}

export function rowCountOf({ rowStarts }: SparseMatrix): number {
  return rowStarts.length - 1;
}

/** A copy of some rows. */
export function pickRows(matrix: SparseMatrix, rows: readonly number[]): SparseMatrix {
  const rowStarts = new Int32Array(rows.length + 1);
  for (const [to, row] of rows.entries())
    rowStarts[to + 1] = rowStarts[to]! + matrix.rowStarts[row + 1]! - matrix.rowStarts[row]!;
  const columns = new Int32Array(rowStarts.at(-1)!);
  const values = new Float32Array(columns.length);
  for (const [to, row] of rows.entries()) {
    columns.set(matrix.columns.subarray(matrix.rowStarts[row], matrix.rowStarts[row + 1]), rowStarts[to]);
    values.set(matrix.values.subarray(matrix.rowStarts[row], matrix.rowStarts[row + 1]), rowStarts[to]);
  }
  return { rowStarts, columns, values, columnCount: matrix.columnCount };
}
