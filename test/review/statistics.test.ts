import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { range } from '../../src/base/collections.js';
import { packagePath } from '../../src/base/paths.js';
import { Random } from '../../src/base/random.js';
import { nominalAlpha, pairAgreements } from '../../src/review/agreement.js';
import { anytimeInterval, estimateErrors, ROUND, spotCheckOrder } from '../../src/review/spot-check.js';

const rounded = (value) =>
  JSON.parse(JSON.stringify(value, (_, each) => (typeof each === 'number' ? +each.toFixed(9) : each)));

test.each(JSON.parse(readFileSync(packagePath('test/fixtures/review/agreement.json'), 'utf8')))(
  'agreement matches scikit-learn and krippendorff (%#)',
  ({ said, pairs, alpha }) => {
    const unitAt = (sample) =>
      new Map(
        Object.entries(said).flatMap(([name, labels]) =>
          labels[sample] === null ? [] : [[name, String(labels[sample])]],
        ),
      );
    const units = range(said.r0.length).map(unitAt);
    expect(rounded(pairAgreements(units))).toEqual(rounded(pairs));
    expect(nominalAlpha(units)).toBeCloseTo(alpha, 9);
  },
);

test('with one label throughout, kappa and alpha are undefined and not perfect', () => {
  const units = range(3).map(
    () =>
      new Map([
        ['a', 'x'],
        ['b', 'x'],
      ]),
  );
  expect([pairAgreements(units)[0].kappa, nominalAlpha(units), nominalAlpha([])]).toEqual([null, null, null]);
});

test('the order holds every sample once, and each round has the labels in their shares', () => {
  const items = range(200).map((id) => ({ id, label: id % 5 === 0 ? 'rare' : 'common', topic: null }));
  const order = spotCheckOrder(items, 1);
  expect(new Set(order).size).toBe(200);
  const rarePlaces = order.flatMap(({ label }, place) => (label === 'rare' ? [place] : []));
  expect(rarePlaces.map((place) => Math.floor(place / ROUND))).toEqual(range(20).flatMap((round) => [round, round]));
  expect(new Set(rarePlaces.map((place) => place % ROUND)).size).toBe(ROUND);
});

test.each([
  { size: 1003, rates: [0.1, 0.1], untold: 0 },
  { size: 1003, rates: [0.02, 0.45], untold: 0.3 },
  { size: 304, rates: [0.5, 0.5], untold: 0 },
  { size: 1003, rates: [0.01, 0.03], untold: 0 },
])('looking after every round, the interval misses the truth in under 5% of checks: %j', ({ size, rates, untold }) => {
  const random = new Random('coverage', size, ...rates);
  const items = range(size).map((index) => {
    const label = Number(index % 3 === 0);
    const wrong = label === 1 && random.float() < untold ? null : random.float() < rates[label];
    return { label: String(label), topic: String(index % 7), wrong };
  });
  const truth = items.filter(({ wrong }) => wrong).length / items.filter(({ wrong }) => wrong !== null).length;
  const missed = range(400).filter((seed) => {
    const findings = spotCheckOrder(items, seed).map(({ wrong }) => wrong);
    return range(30).some((round) => {
      const { low, high } = estimateErrors(findings.slice(0, (round + 1) * ROUND), size, 0.1);
      return truth < low || truth > high;
    });
  });
  expect(missed.length / 400).toBeLessThan(0.05);
});

test('the interval ends where the mixture is 20 times as likely', () => {
  // With no error in n, the Beta(1, 4) mixture has the likelihood 4 / (n + 4).
  expect(anytimeInterval(0, 60)).toEqual({ low: 0, high: expect.closeTo(1 - (4 / 64 / 20) ** (1 / 60), 9) });
});

test('the advice is to stop once the interval clears the tolerance', () => {
  const advice = (count, every) =>
    estimateErrors(
      range(count).map((index) => (index + 1) % every === 0),
      1000,
      0.1,
    ).advice;
  expect([advice(59, 99), advice(60, 99), advice(20, 2), advice(200, 10)]).toEqual([
    'continue',
    'acceptable',
    'too-many-errors',
    'continue',
  ]);
  expect(estimateErrors([true, false, false, false], 4, 0.1)).toMatchObject({ low: 0.25, high: 0.25 });
});
