import { range } from '../../base/collections.js';
import { Random } from '../../base/random.js';
import { breathe, type Work } from '../../base/work.js';
import { rowCountOf, type SparseMatrix } from '../svm/sparse.js';

const EXTRA_DIRECTIONS = 10;
const POWER_ITERATIONS = 2;
/** A direction with less than this share of the first one's variance is rounding error. */
const NEGLIGIBLE = 1e-9;

/** `target[to…] += factor * source[from…]`, over `length` numbers. */
export function addScaled(
  target: Float32Array,
  to: number,
  source: Float32Array,
  from: number,
  factor: number,
  length: number,
): void {
  for (let offset = 0; offset < length; offset++) target[to + offset]! += factor * source[from + offset]!;
}

/** The matrix, or its transpose, times a dense matrix whose rows are `width` long. */
function multiply(matrix: SparseMatrix, dense: Float32Array, width: number, transposed: boolean): Float32Array {
  const { rowStarts, columns, values, columnCount } = matrix;
  const rowCount = rowStarts.length - 1;
  const product = new Float32Array((transposed ? columnCount : rowCount) * width);
  for (let row = 0; row < rowCount; row++) {
    for (let at = rowStarts[row]!; at < rowStarts[row + 1]!; at++) {
      const column = columns[at]!;
      addScaled(
        product,
        (transposed ? column : row) * width,
        dense,
        (transposed ? row : column) * width,
        values[at]!,
        width,
      );
    }
  }
  return product;
}

function transpose(dense: Float32Array, width: number): Float32Array {
  const height = dense.length / width;
  const turned = new Float32Array(dense.length);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) turned[column * height + row] = dense[row * width + column]!;
  }
  return turned;
}

function dot(first: Float32Array, firstAt: number, second: Float32Array, secondAt: number, length: number): number {
  let total = 0;
  for (let offset = 0; offset < length; offset++) total += first[firstAt + offset]! * second[secondAt + offset]!;
  return total;
}

/** Gram-Schmidt on the columns. One that depends on those before it becomes 0. */
function orthonormalise(dense: Float32Array, width: number): Float32Array {
  const height = dense.length / width;
  const vectors = transpose(dense, width);
  for (let at = 0; at < vectors.length; at += height) {
    const before = dot(vectors, at, vectors, at, height);
    for (let earlier = 0; earlier < at; earlier += height) {
      addScaled(vectors, at, vectors, earlier, -dot(vectors, at, vectors, earlier, height), height);
    }
    const left = dot(vectors, at, vectors, at, height);
    const scale = left > NEGLIGIBLE * before ? 1 / Math.sqrt(left) : 0;
    for (let offset = at; offset < at + height; offset++) vectors[offset]! *= scale;
  }
  return transpose(vectors, height);
}

/**
 * The first `count` right singular vectors, by randomised subspace iteration (Halko et al., 2011): `count` numbers
 * for each column of the matrix. Those beyond its rank are 0.
 */
export async function singularVectors(
  matrix: SparseMatrix,
  count: number,
  seed: number,
  work: Work,
): Promise<Float32Array> {
  const vectors = new Float32Array(matrix.columnCount * count);
  const rowCount = rowCountOf(matrix);
  const width = Math.min(count + EXTRA_DIRECTIONS, rowCount, matrix.columnCount);
  if (width === 0) return vectors;
  const random = new Random(seed, 'singular vectors');
  const throughGram = (dense: Float32Array): Float32Array =>
    multiply(matrix, multiply(matrix, dense, width, true), width, false);
  let basis: Float32Array = new Float32Array(rowCount * width).map(() => random.float() - 0.5);
  for (let iteration = 0; iteration < POWER_ITERATIONS; iteration++) {
    basis = orthonormalise(throughGram(basis), width);
    await breathe(work);
  }

  const [left, right] = [transpose(basis, width), transpose(throughGram(basis), width)];
  const lower = range(width).map((row) =>
    range(row + 1).map((column) => dot(left, row * rowCount, right, column * rowCount, rowCount)),
  );
  const small = range(width).map((row) => range(width).map((column) => lower[row]![column] ?? lower[column]![row]!));
  const { EigenvalueDecomposition } = await import('ml-matrix');
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(small, { assumeSymmetric: true });
  const order = range(width).sort((first, second) => realEigenvalues[second]! - realEigenvalues[first]!);
  const leftVectors = new Float32Array(count * rowCount);
  order.slice(0, count).forEach((direction, position) => {
    const variance = realEigenvalues[direction]!;
    if (variance <= Math.sqrt(NEGLIGIBLE) * realEigenvalues[order[0]!]!) return;
    for (let part = 0; part < width; part++) {
      const factor = eigenvectorMatrix.get(part, direction) / Math.sqrt(variance);
      addScaled(leftVectors, position * rowCount, left, part * rowCount, factor, rowCount);
    }
  });
  return multiply(matrix, transpose(leftVectors, rowCount), count, true);
}
