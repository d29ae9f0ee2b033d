/**
 * A language model keeps a few channels far larger than the rest, and one scale for a row would round the rest away.
 * Turning inputs and weights by the same Hadamard rotation leaves their product as it was, and spreads each large
 * channel over its whole block (QuaRot, Ashkboos et al. 2024).
 */
import { Random } from '../base/random.js';
import type { Graph, Value } from './graph.js';
import { piecesOf, type Weight } from './safetensors.js';

const LARGEST_BLOCK = 128;

const random = new Random('rotation');
/** Without them, a row of positive numbers would gather in the first channel of each block. */
const SIGNS = Float32Array.from({ length: LARGEST_BLOCK }, () => 2 * random.below(2) - 1);

/** A power of two. A row has at least two blocks, because a product of one row rounds differently. */
function blockFor(width: number): number {
  const largestDividing = width & -width;
  return Math.max(1, Math.min(LARGEST_BLOCK, largestDividing === width ? width / 2 : largestDividing));
}

/** A matrix with each of its rows rotated. */
export function rotatedWeight(weight: Weight): Weight {
  const block = blockFor(weight.shape[1]!);
  return {
    name: `${weight.name}/rotated-${block}`,
    shape: weight.shape,
    read: () => rotateInPlace(weight.read(), block),
    *pieces(): Generator<Float32Array> {
      for (const piece of piecesOf(weight)) yield rotateInPlace(piece, block);
    },
  };
}

/** The same for a graph's [rows, width]. */
export function rotated(graph: Graph, rows: Value, width: number): Value {
  const block = blockFor(width);
  const read = (): Float32Array => {
    const matrix = new Float32Array(block * block);
    for (let place = 0; place < block; place++) matrix[place * block + place] = 1;
    return rotateInPlace(matrix, block);
  };
  const matrix = graph.weight({ name: `rotation/${block}`, shape: [block, block], read });
  const turned = graph.op('MatMul', [graph.op('Reshape', [rows, graph.ints(-1, block)]), matrix]);
  return graph.op('Reshape', [turned, graph.ints(-1, width)]);
}

function rotateInPlace(values: Float32Array, block: number): Float32Array {
  const scale = block ** -0.5;
  for (let index = 0; index < values.length; index++) values[index]! *= scale * SIGNS[index & (block - 1)]!;
  let gap = 1;
  // Two rounds of the fast transform in each pass halve the trips to memory.
  for (; 4 * gap <= block; gap *= 4) {
    for (let start = 0; start < values.length; start += 4 * gap) {
      for (let at = start; at < start + gap; at++) {
        const a = values[at]!;
        const b = values[at + gap]!;
        const c = values[at + 2 * gap]!;
        const d = values[at + 3 * gap]!;
        values[at] = a + b + (c + d);
        values[at + gap] = a - b + (c - d);
        values[at + 2 * gap] = a + b - (c + d);
        values[at + 3 * gap] = a - b - (c - d);
      }
    }
  }
  if (gap === block) return values;
  for (let start = 0; start < values.length; start += block) {
    for (let at = start; at < start + gap; at++) {
      const a = values[at]!;
      const b = values[at + gap]!;
      values[at] = a + b;
      values[at + gap] = a - b;
    }
  }
  return values;
}
