import * as fc from 'fast-check';
import { Tensor } from 'onnxruntime-node';
import { expect, test } from 'vitest';
import { range, sum } from '../../src/base/collections.js';
import { Random } from '../../src/base/random.js';
import { steadyOptions } from '../../src/neural/decoder/tensors.js';
import { Graph } from '../../src/neural/graph.js';
import { linear } from '../../src/neural/linear.js';
import { openSessionInMemory } from '../../src/neural/session.js';

/** How far one row's product lies from plain arithmetic, as a share of its size. */
async function errorOf(precision, row, matrix) {
  const graph = new Graph();
  const weight = { name: 'weight', shape: [matrix.length, row.length], read: () => Float32Array.from(matrix.flat()) };
  graph.output('product', linear(graph, graph.input('row', 'float32'), weight, precision));
  const session = await openSessionInMemory(graph, steadyOptions(1));
  const { product } = await session.run({ row: new Tensor(Float32Array.from(row), [1, row.length]) });
  const exact = matrix.map((weights) => sum(weights.map((each, at) => each * row[at])));
  return Math.hypot(...exact.map((value, at) => value - product.data[at])) / Math.hypot(...exact);
}

const noise = (random, length) => range(length).map(() => 2 * random.float() - 1);

test('a rotated product is close to the exact one at any width', async () => {
  const widths = fc.oneof(fc.integer({ min: 1, max: 40 }), fc.constantFrom(64, 128, 256, 576, 960));
  const property = fc.property(widths, fc.nat(), async (width, seed) => {
    const random = new Random(seed);
    const matrix = range(64).map(() => noise(random, width));
    expect(await errorOf('int8-rotated', noise(random, width), matrix)).toBeLessThan(0.03);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test('a huge channel does not round the others away', async () => {
  const random = new Random(1);
  const row = noise(random, 2048).with(7, 100);
  const matrix = range(64).map(() => noise(random, 2048).with(7, 0));
  expect(await errorOf('int8', row, matrix)).toBeGreaterThan(0.2);
  expect(await errorOf('int8-rotated', row, matrix)).toBeLessThan(0.08);
});

test('large inputs that meet large weights do not overflow, wherever they lie', async () => {
  const signs = (length) => fc.array(fc.constantFrom(1, 1, 0, -1), { minLength: length, maxLength: length });
  const rows = fc.integer({ min: 2, max: 1100 }).chain(signs);
  const property = fc.property(rows, async (row) => {
    fc.pre(row.includes(1));
    expect(await errorOf('int8', row, [row, row.map((sign) => -sign)])).toBeLessThan(0.01);
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});
