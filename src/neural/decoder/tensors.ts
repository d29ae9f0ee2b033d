import { availableParallelism } from 'node:os';
import { type InferenceSession, Tensor } from 'onnxruntime-node';
import { MASKED } from './attention.js';

export type Feeds = Record<string, Tensor>;

export function indices(values: readonly number[], shape: readonly number[] = [values.length]): Tensor {
  return new Tensor('int64', BigInt64Array.from(values, BigInt), shape);
}

/** A row for each of `visible`, which hides all but that many leading columns. */
export function maskOf(visible: readonly number[], shape: readonly number[]): Tensor {
  const width = shape.at(-1)!;
  const mask = new Float32Array(visible.length * width).fill(MASKED);
  for (const [row, count] of visible.entries()) mask.fill(0, row * width, row * width + count);
  return new Tensor('float32', mask, shape);
}

export function rowOf(matrix: Tensor, row: number): Float32Array {
  const width = matrix.dims[1]!;
  return (matrix.data as Float32Array).subarray(row * width, (row + 1) * width);
}

export function steadyOptions(heads: number): InferenceSession.SessionOptions {
  return {
    // With more threads than heads, how a head's sums are split would depend on the size of the batch.
    intraOpNumThreads: Math.min(availableParallelism(), heads, 16),
    // The graphs are written in their final form, and shapes change at every step.
    graphOptimizationLevel: 'disabled',
    enableMemPattern: false,
  };
}
