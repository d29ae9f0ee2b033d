import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { range } from '../../src/base/collections.js';
import { unwatched } from '../../src/base/work.js';
import { Operations } from '../../src/neural/encoder/operations.js';
import { Graph } from '../../src/neural/graph.js';
import { openSessionInMemory } from '../../src/neural/session.js';
import { openBackend } from '../../src/neural/training/backend.js';
import { Dropout } from '../../src/neural/training/dropout.js';
import { planPasses } from '../../src/neural/training/packing.js';
import { rateAfter } from '../../src/neural/training/schedule.js';
import { Trainable } from '../../src/neural/training/trainable.js';
import { DEVICE, expectClose, FIXTURE_FAMILIES, flat, inputs, reference, sequences, withDropout } from './fixtures.js';

const batch = sequences.map((ids, index) => ({
  ids,
  label: inputs.labels[index],
  weight: inputs.weights[index] / sequences.length,
}));

async function open(family, { slots = 100, dropout = 0 } = {}) {
  const backend = await openBackend(DEVICE, slots);
  const endToEnd = async (tensors) => {
    const sorted = [...tensors].sort(([first], [second]) => (first < second ? -1 : 1));
    return flat(await Promise.all(sorted.map(([, tensor]) => backend.download(tensor))));
  };
  return { model: await Trainable.open(withDropout(family, dropout), backend), backend, endToEnd };
}

describe.each(FIXTURE_FAMILIES)('%s agrees with PyTorch', (family) => {
  test('on logits and gradients of packed sequences', async () => {
    const { model, endToEnd } = await open(family);
    expectClose(flat(await model.logits(sequences, unwatched)), reference(family, 'logits'), 2e-5);
    const { loss, byName } = await model.gradients(batch, [0], unwatched);
    expect(loss).toBeCloseTo(reference(family, 'loss')[0], 4);
    expectClose(await endToEnd(byName), reference(family, 'gradients'), 5e-5);
  });

  test('after steps of AdamW with warm-up, clipping and accumulation', async () => {
    const { model, endToEnd } = await open(family, { slots: 20 });
    for (const done of range(inputs.steps)) {
      const gradients = await model.gradients(batch, [done], unwatched);
      await model.step(gradients, { ...inputs, step: done + 1, learningRate: rateAfter(done, inputs) });
    }
    const weights = [...model.state].map(([name, { weight }]) => [name, weight]);
    // Weights move by about 0.02. The gradient of a key's bias is only rounding noise, which Adam magnifies.
    expectClose(await endToEnd(weights), reference(family, 'trained'), 5e-4);
  });
});

describe('dropout', () => {
  test('drops at the rate asked, keeps the mean, and differs between sites, rows and passes', async () => {
    const graph = new Graph();
    const dropout = new Dropout(new Operations(graph, withDropout('bert', 0)));
    const activation = graph.literal('float32', [400, 24], new Float32Array(400 * 24));
    for (const site of ['first', 'second']) graph.output(site, dropout.like(activation, 0.25));
    const session = await openSessionInMemory(graph);
    const masks = (pass) => session.run(dropout.feeds(400, [pass]));
    const { first, second } = await masks(1);
    const bothDropped = (one, other) => one.filter((value, index) => value === 0 && other[index] === 0).length / 9600;

    expect(new Set(first.data)).toEqual(new Set([0, Math.fround(1 / 0.75)]));
    expect(bothDropped(first.data, first.data)).toBeCloseTo(0.25, 1.4);
    for (const other of [second.data, first.data.subarray(24), (await masks(2)).first.data]) {
      expect(bothDropped(first.data, other)).toBeCloseTo(0.25 ** 2, 1.6);
    }
    expect((await masks(1)).first.data).toEqual(first.data);
  });

  test.each(['roberta', 'deberta-v2'])('leaves the gradient of %s equal to the slope of its loss', async (family) => {
    const { model, backend } = await open(family, { dropout: 0.3 });
    const { loss, norm, byName } = await model.gradients(batch, [7], unwatched);
    expect(loss).not.toBeCloseTo(reference(family, 'loss')[0], 2);
    const DISTANCE = 1e-3;
    const lossAfterMoving = async (distance) => {
      for (const [name, { weight }] of model.state) {
        const gradient = await backend.download(byName.get(name));
        for (const index of range(weight.size)) weight.data[index] += (distance * gradient[index]) / norm;
      }
      return (await model.gradients(batch, [7], unwatched)).loss;
    };
    const slope = ((await lossAfterMoving(DISTANCE)) - (await lossAfterMoving(-2 * DISTANCE))) / (2 * DISTANCE);
    expect(slope / norm).toBeCloseTo(1, 2);
  });
});

test('passes hold every sequence once, within their rows and their budget', async () => {
  const lengths = fc.array(fc.integer({ min: 2, max: 50 }), { maxLength: 60 });
  const property = fc.property(lengths, fc.integer({ min: 50, max: 300 }), (lengths, slots) => {
    const passes = planPasses(lengths, slots);
    expect(passes.flatMap(({ rows }) => rows.flat()).sort((a, b) => a - b)).toEqual(range(lengths.length));
    for (const { rows, rowLength } of passes) {
      expect(rows.length * rowLength).toBeLessThanOrEqual(slots);
      for (const row of rows)
        expect(row.reduce((sum, index) => sum + lengths[index], 0)).toBeLessThanOrEqual(rowLength);
    }
  });
  await fc.assert(property, { seed: 1 });
});
