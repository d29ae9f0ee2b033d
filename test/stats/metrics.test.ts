import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { range } from '../../src/base/collections.js';
import { auroc, prepareAuroc } from '../../src/stats/auroc.js';
import { bootstrap, intervalOf, pairedInterval } from '../../src/stats/bootstrap.js';
import { confusionOf, scoresOf } from '../../src/stats/metrics.js';
import cases from '../fixtures/stats/metrics.json';

const rounded = (value) =>
  JSON.parse(JSON.stringify(value, (_, each) => (typeof each === 'number' ? Number(each.toFixed(10)) : each)));

describe.each(cases)('$name', ({ truth, predicted, labelCount, scores, counts, plain, resampled }) => {
  const measure = (weights) => ({
    ...scoresOf(confusionOf(truth, predicted, labelCount, weights)),
    auroc: prepareAuroc(
      truth.map((label) => label === 0),
      scores,
    )(weights),
  });
  test('agrees with scikit-learn', () => expect(rounded(measure(undefined))).toEqual(rounded(plain)));
  test('agrees on a resample', () => expect(rounded(measure(counts))).toEqual(rounded(resampled)));
});

test('AUROC is the share of pairs in the right order', async () => {
  await fc.assert(
    fc.property(fc.array(fc.tuple(fc.boolean(), fc.nat(5))), (samples) => {
      const scoresWhere = (wanted) => samples.filter(([positive]) => positive === wanted).map(([, score]) => score);
      const pairs = scoresWhere(true).flatMap((high) => scoresWhere(false).map((low) => Math.sign(high - low) + 1));
      const area = auroc(
        samples.map(([positive]) => positive),
        samples.map(([, score]) => score),
      );
      expect(area).toBe(pairs.reduce((total, pair) => total + pair, 0) / 2 / pairs.length);
    }),
    { seed: 1 },
  );
});

describe('bootstrap', () => {
  const shareOf = (isRight) => (counts) =>
    counts.reduce((total, count, sample) => total + (isRight(sample) ? count : 0), 0) / counts.length;
  const width = ({ low, high }) => high - low;

  test('matches the normal interval of a proportion, and widens when samples come in groups', async () => {
    const accuracy = shareOf((sample) => sample < 200);
    const [alone] = await bootstrap(range(400).map(String), (counts) => [accuracy(counts)], 0);
    const inFours = range(400).map((sample) => String(sample >> 2));
    const [grouped] = await bootstrap(inFours, (counts) => [accuracy(counts)], 0);
    expect(width(intervalOf(alone)) / (2 * 1.96 * Math.sqrt(0.25 / 400))).toBeCloseTo(1, 0.7);
    expect(width(intervalOf(grouped)) / (2 * 1.96 * Math.sqrt(0.25 / 100))).toBeCloseTo(1, 0.7);
  });

  test('finds a small, steady gain that the separate intervals hide', async () => {
    const drawsFor = async (right) =>
      (await bootstrap(range(400).map(String), (counts) => [shareOf((sample) => sample < right)(counts)], 3))[0];
    const [better, worse] = [await drawsFor(210), await drawsFor(200)];
    expect(intervalOf(better).low).toBeLessThan(intervalOf(worse).high);
    expect(pairedInterval(better, worse).low).toBeGreaterThan(0);
  });
});
