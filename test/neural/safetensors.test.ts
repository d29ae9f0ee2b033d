import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Failure } from '../../src/base/errors.js';
import { piecesOf, stack, Weights, writeSafetensors } from '../../src/neural/safetensors.js';
import { scratchFolder } from '../support/workspace.js';
import { fixture } from './language-models.js';

const weight = (name, shape, values) => ({ name, shape, read: () => Float32Array.from(values) });

test.each(['float16', 'bfloat16'])('%s widens as it does in PyTorch', (name) => {
  const weights = new Weights('halves', [fixture('halves.safetensors')]);
  expect([...weights.need(name).read()]).toEqual([...weights.need(`${name}-widened`).read()]);
});

test('what is written reads back, and stacks by rows', async () => {
  const path = join(scratchFolder(), 'model.safetensors');
  await writeSafetensors(path, [weight('é', [1, 2], [0.5, -1]), weight('b', [2, 2], [1, 2, 3, 4])]);
  const stacked = stack([...new Weights('written', [path]).values()]);
  expect([stacked.name, stacked.shape, [...stacked.read()]]).toEqual(['é+b', [3, 2], [0.5, -1, 1, 2, 3, 4]]);
});

test('a large weight comes in whole rows that add up to it', async () => {
  const path = join(scratchFolder(), 'model.safetensors');
  const values = Array.from({ length: 700 * 100 }, (_, index) => index);
  await writeSafetensors(path, [weight('a', [700, 100], values)]);
  const stacked = stack([new Weights('written', [path]).need('a'), weight('b', [1, 100], values.slice(0, 100))]);
  const pieces = Array.from(piecesOf(stacked), (piece) => [...piece]);
  expect(pieces.map(({ length }) => length % 100)).toEqual([0, 0, 0]);
  expect(pieces.flat().join()).toBe(stacked.read().join());
});

test('a file that is cut anywhere is refused, and a changed header never crashes the reader', async () => {
  const path = join(scratchFolder(), 'model.safetensors');
  await writeSafetensors(path, [weight('a', [2, 2], [1, 2, 3, 4])]);
  const whole = readFileSync(path);
  const errorFrom = (bytes) => {
    writeFileSync(path, bytes);
    try {
      for (const each of new Weights('damaged', [path]).values()) each.read();
    } catch (error) {
      return error;
    }
  };
  const property = fc.property(fc.nat(whole.length - 1), fc.nat(255), (at, byte) => {
    expect(errorFrom(whole.subarray(0, at))).toBeInstanceOf(Failure);
    expect(errorFrom(whole.with(at, byte)) ?? new Failure()).toBeInstanceOf(Failure);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
