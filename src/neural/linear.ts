import type { Graph, Value } from './graph.js';
import { piecesOf, sizeOf, type Weight } from './safetensors.js';

/**
 * How a matrix product is done. Both 8-bit kinds scale each row of the input by itself, so that no row depends on
 * its neighbours: `int8` has one scale a row, and `int8-blocks` one for each block of a row, which is slower and closer.
 * Give `int8-blocks` an even number of rows: its kernel takes them in pairs, and rounds a lone one differently.
 */
export type Precision = 'float32' | 'int8' | 'int8-blocks';

const LARGEST_LEVEL = 127;
const UNSIGNED_ZERO = 128;
const BLOCK_SIZES = [128, 64, 32, 16];

/** `input` [rows, inputs] times the transpose of `weight` [outputs, inputs], as PyTorch's Linear has it. */
export function linear(graph: Graph, input: Value, weight: Weight, precision: Precision): Value {
  const blockSize = BLOCK_SIZES.find((size) => weight.shape[1]! % size === 0);
  if (precision === 'int8') return rowScaledProduct(graph, input, weight);
  if (precision === 'int8-blocks' && blockSize) return blockScaledProduct(graph, input, weight, blockSize);
  return graph.op('Gemm', [input, graph.weight(weight)], { transB: 1 });
}

/** [rows, 1]: what one 8-bit level is worth in each row. */
export function rowSteps(graph: Graph, input: Value): Value {
  const peaks = graph.op('ReduceMax', [graph.op('Abs', [input]), graph.ints(-1)]);
  return graph.op('Mul', [graph.op('Max', [peaks, graph.scalar(1e-20)]), graph.scalar(1 / LARGEST_LEVEL)]);
}

function rowScaledProduct(graph: Graph, input: Value, weight: Weight): Value {
  const [outputs, inputs] = weight.shape as [number, number];
  const quantised = lazyQuantisation(weight, inputs);
  const levels = graph.store({
    name: `${weight.name}/row-levels`,
    element: 'int8',
    shape: [inputs, outputs],
    read: () => transposed(quantised.levels(), outputs, inputs),
  });
  const scales = graph.store({
    name: `${weight.name}/row-scales`,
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

function blockScaledProduct(graph: Graph, input: Value, weight: Weight, blockSize: number): Value {
  const [outputs, inputs] = weight.shape as [number, number];
  const blocks = inputs / blockSize;
  const quantised = lazyQuantisation(weight, blockSize);
  const levels = graph.store({
    name: `${weight.name}/block-levels`,
    element: 'uint8',
    shape: [outputs, blocks, blockSize],
    read: () => unsigned(quantised.levels()),
  });
  const scales = graph.store({
    name: `${weight.name}/block-scales`,
    element: 'float32',
    shape: [outputs, blocks],
    read: quantised.scales,
  });
  const attributes = { K: inputs, N: outputs, bits: 8, block_size: blockSize, accuracy_level: 4 };
  return graph.op('com.microsoft.MatMulNBits', [input, levels, scales], attributes);
}

/** Levels and scales come from one pass over the weight. Only the scales, which are small, are kept. */
function lazyQuantisation(weight: Weight, blockSize: number): { levels(): Int8Array; scales(): Float32Array } {
  let kept: Float32Array | undefined;
  const levels = (): Int8Array => {
    const result = quantise(weight, blockSize);
    kept = result.scales;
    return result.levels;
  };
  return { levels, scales: () => kept ?? quantise(weight, blockSize).scales };
}

function quantise(weight: Weight, blockSize: number): { levels: Int8Array; scales: Float32Array } {
  const levels = new Int8Array(sizeOf(weight.shape));
  const scales = new Float32Array(levels.length / blockSize);
  let done = 0;
  for (const piece of piecesOf(weight)) {
    quantisePiece(piece, blockSize, levels.subarray(done), scales.subarray(done / blockSize));
    done += piece.length;
  }
  return { levels, scales };
}

function quantisePiece(values: Float32Array, blockSize: number, levels: Int8Array, scales: Float32Array): void {
  for (let block = 0; block < values.length / blockSize; block++) {
    const start = block * blockSize;
    const end = start + blockSize;
    let peak = 0;
    for (let index = start; index < end; index++) {
      const size = Math.abs(values[index]!);
      if (size > peak) peak = size;
    }
    scales[block] = peak / LARGEST_LEVEL;
    const factor = peak > 0 ? LARGEST_LEVEL / peak : 0;
    // Truncating a positive number rounds it, and is several times faster than Math.round.
    for (let index = start; index < end; index++) levels[index] = ((values[index]! * factor + 128.5) | 0) - 128;
  }
}

function unsigned(levels: Int8Array): Uint32Array {
  const words = new Uint32Array(levels.buffer);
  for (let index = 0; index < words.length; index++) words[index]! ^= 0x80808080;
  return words;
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
