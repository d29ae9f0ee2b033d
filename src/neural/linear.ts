import type { Graph, Value } from './graph.js';
import { rotated, rotatedWeight } from './rotation.js';
import { piecesOf, sizeOf, type Weight } from './safetensors.js';

/**
 * How a matrix product is done. Both 8-bit kinds scale each row of the input by itself, so that no row depends on
 * its neighbours. `int8-rotated` bears a few very large channels, at a cost that only wide layers make small.
 */
export type Precision = 'float32' | 'int8' | 'int8-rotated';

const LARGEST_LEVEL = 127;
const UNSIGNED_ZERO = 128;

/** `input` [rows, inputs] times the transpose of `weight` [outputs, inputs], as PyTorch's Linear has it. */
export function linear(graph: Graph, input: Value, weight: Weight, precision: Precision): Value {
  if (precision === 'float32') return graph.op('Gemm', [input, graph.weight(weight)], { transB: 1 });
  if (precision === 'int8') return rowScaledProduct(graph, input, weight);
  return rowScaledProduct(graph, rotated(graph, input, weight.shape[1]!), rotatedWeight(weight));
}

/** [rows, 1]: what one 8-bit level is worth in each row. */
export function rowSteps(graph: Graph, input: Value): Value {
  const peaks = graph.op('ReduceMax', [graph.op('Abs', [input]), graph.ints(-1)]);
  return graph.op('Mul', [graph.op('Max', [peaks, graph.scalar(1e-20)]), graph.scalar(1 / LARGEST_LEVEL)]);
}

function rowScaledProduct(graph: Graph, input: Value, weight: Weight): Value {
  const [outputs, inputs] = weight.shape as [number, number];
  const quantised = lazyQuantisation(weight);
  const levels = graph.store({
    name: `${weight.name}/levels`,
    element: 'int8',
    shape: [inputs, outputs],
    read: () => transposed(quantised.levels(), outputs, inputs),
  });
  const scales = graph.store({
    name: `${weight.name}/scales`,
    element: 'float32',
    shape: [outputs],
    read: quantised.scales,
  });
  const steps = rowSteps(graph, input);
  const zero = graph.literal('uint8', [], Uint8Array.of(UNSIGNED_ZERO));
  const stepList = graph.op('Reshape', [steps, graph.ints(-1)]);
  const zeros = graph.op('Expand', [zero, graph.op('Shape', [stepList])]);
  const inputLevels = graph.op('QuantizeLinear', [input, stepList, zeros], { axis: 0 });
  const product = graph.op('com.microsoft.MatMulIntegerToFloat', [inputLevels, levels, graph.scalar(1), scales, zero]);
  return graph.op('Mul', [product, steps]);
}

/** Levels and scales come from one pass over the weight. Only the scales, which are small, are kept. */
function lazyQuantisation(weight: Weight): { levels(): Int8Array; scales(): Float32Array } {
  let kept: Float32Array | undefined;
  const levels = (): Int8Array => {
    const result = quantise(weight);
    kept = result.scales;
    return result.levels;
  };
  return { levels, scales: () => kept ?? quantise(weight).scales };
}

function quantise(weight: Weight): { levels: Int8Array; scales: Float32Array } {
  const width = weight.shape[1]!;
  const levels = new Int8Array(sizeOf(weight.shape));
  const scales = new Float32Array(levels.length / width);
  let done = 0;
  for (const piece of piecesOf(weight)) {
    quantisePiece(piece, width, levels.subarray(done), scales.subarray(done / width));
    done += piece.length;
  }
  return { levels, scales };
}

/**
 * Without VNNI, x86 adds the products of two neighbouring bytes in 16 bits. That cannot overflow if the sum of each
 * pair of weights is in range too.
 */
function quantisePiece(values: Float32Array, width: number, levels: Int8Array, scales: Float32Array): void {
  for (let row = 0; row < values.length / width; row++) {
    const start = row * width;
    const end = start + width;
    let peak = 0;
    for (let index = start; index < end; index += 2) {
      const first = values[index]!;
      const second = index + 1 < end ? values[index + 1]! : 0;
      const size = Math.max(Math.abs(first), Math.abs(second), Math.abs(first + second));
      if (size > peak) peak = size;
    }
    scales[row] = peak / LARGEST_LEVEL;
    const factor = peak > 0 ? LARGEST_LEVEL / peak : 0;
    // Truncating a positive number rounds it, and is several times faster than Math.round.
    for (let index = start; index < end; index++) levels[index] = ((values[index]! * factor + 128.5) | 0) - 128;
  }
}

function transposed(levels: Int8Array, rows: number, columns: number): Int8Array {
  const TILE = 8;
  const result = new Int8Array(levels.length);
  for (let firstRow = 0; firstRow < rows; firstRow += TILE) {
    const endRow = Math.min(rows, firstRow + TILE);
    for (let column = 0; column < columns; column++) {
      for (let row = firstRow; row < endRow; row++) result[column * rows + row] = levels[row * columns + column]!;
    }
  }
  return result;
}
