import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { kFolds, splitGrouped } from '../../src/corpus/splits.js';

const items = fc.array(fc.record({ group: fc.nat(30), label: fc.constantFrom('a', 'b', null) }), { maxLength: 120 });

test('folds hold each item out once, and never divide a group', async () => {
  const property = fc.property(items, fc.integer({ min: 2, max: 6 }), fc.nat(), (all, count, seed) => {
    const folds = kFolds(all, count, seed);
    expect(folds.flatMap(({ held }) => held)).toHaveLength(all.length);
    for (const { train, held } of folds) {
      const heldGroups = new Set(held.map(({ group }) => group));
      expect(train.filter(({ group }) => !heldGroups.has(group))).toHaveLength(all.length - held.length);
    }
  });
  await fc.assert(property, { seed: 1 });
});

test('with no groups to keep, each label is within one of its share', async () => {
  const property = fc.property(items, fc.nat(), (all, seed) => {
    const singles = all.map(({ label }, group) => ({ label, group }));
    const [, held] = splitGrouped(singles, [0.8, 0.2], seed);
    const count = (list, label) => list.filter((item) => item.label === label).length;
    for (const label of ['a', 'b', null])
      expect(Math.abs(count(held, label) - 0.2 * count(all, label))).toBeLessThan(1);
  });
  await fc.assert(property, { seed: 1 });
});

test('the seed decides the split', () => {
  const all = Array.from({ length: 50 }, (_, group) => ({ group, label: 'a' }));
  expect(splitGrouped(all, [1, 1], 3)).toEqual(splitGrouped(all, [1, 1], 3));
  expect(splitGrouped(all, [1, 1], 3)).not.toEqual(splitGrouped(all, [1, 1], 4));
});
