import { addRow, dotRow, rowCountOf, type SparseMatrix, squaredRowLength } from '../svm/sparse.js';
import type { Kernel } from './candidate.js';

/** As in LIBSVM, with coef0 = 0. `squaredLengths` is the sum of the two rows'. */
export function kernelValue({ kernel, gamma, degree }: Kernel, product: number, squaredLengths: number): number {
  if (kernel === 'polynomial') return (gamma * product) ** degree;
  if (kernel === 'sigmoid') return Math.tanh(gamma * product);
  return kernel === 'rbf' ? Math.exp(-gamma * (squaredLengths - 2 * product)) : product;
}

/** Gives the kernel between any row and each row of `basis`. */
export function kernelAgainst(
  basis: SparseMatrix,
  kernel: Kernel,
): (matrix: SparseMatrix, row: number) => Float32Array {
  const lengths = Float64Array.from({ length: rowCountOf(basis) }, (_, row) => squaredRowLength(basis, row));
  const dense = new Float32Array(basis.columnCount);
  return (matrix, row) => {
    const length = squaredRowLength(matrix, row);
    const values = new Float32Array(lengths.length);
    addRow(matrix, row, 1, dense);
    for (let other = 0; other < values.length; other++) {
      values[other] = kernelValue(kernel, dotRow(basis, other, dense), length + lengths[other]!);
    }
    addRow(matrix, row, -1, dense);
    return values;
  };
}
