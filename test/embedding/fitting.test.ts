import { describe, expect, test } from 'vitest';
import { range } from '../../src/base/collections.js';
import { Random } from '../../src/base/random.js';
import { adapt } from '../../src/classify/embedding/adapt.js';
import { scoresOf } from '../../src/classify/embedding/linear-model.js';
import { fitLogistic } from '../../src/classify/embedding/logistic.js';
import { MEASURE_SETTINGS, measuresOf } from '../../src/classify/embedding/measures.js';
import { fitMix } from '../../src/classify/embedding/mix.js';
import { indexOfLargest, mean } from '../../src/stats/metrics.js';
import { softmax } from '../../src/stats/vectors.js';
import references from '../fixtures/embedding/logistic.json' with { type: 'json' };

test.each(references)('matches scikit-learn with $labelCount labels at C = $freedom', (reference) => {
  const { rows, labels, weights, labelCount, freedom, probabilities } = reference;
  const points = rows.map((row, at) => ({ row: Float32Array.from(row), label: labels[at], weight: weights[at] }));
  const model = fitLogistic(points, labelCount, freedom);
  const gaps = points.flatMap(({ row }, at) =>
    softmax(scoresOf(model, row)).map((probability, label) => Math.abs(probability - probabilities[at][label])),
  );
  expect(Math.max(...gaps)).toBeLessThan(0.005);
});

/** Two noisy clouds that differ along `axes`. */
function cloud(count, seed, { real = true, axes = [0], flipped = false } = {}) {
  const random = new Random(seed, 'cloud');
  return range(count).map((at) => {
    const side = at % 2 === 0 ? -0.15 : 0.15;
    const row = Float32Array.from(range(100), (axis) => 0.1 * random.normal() + (axes.includes(axis) ? side : 0));
    return { row, label: flipped ? 1 - (at % 2) : at % 2, weight: 1, group: `${seed}-${at}`, real };
  });
}

const unseen = cloud(1000, 'unseen');
const accuracy = (model) =>
  mean(unseen.map(({ row, label }) => Number(indexOfLargest(scoresOf(model, row)) === label)));

describe('a mix', () => {
  const real = cloud(20, 1);
  const alone = accuracy(fitMix(real, 2, 0));

  test('gains from good synthetic text', () => {
    expect(accuracy(fitMix([...real, ...cloud(1000, 2, { real: false })], 2, 0))).toBeGreaterThan(alone + 0.03);
  });

  test('sets aside synthetic text with its labels the wrong way round, however much there is', () => {
    expect(accuracy(fitMix([...real, ...cloud(5000, 2, { real: false, flipped: true })], 2, 0))).toBe(alone);
  });

  test('fits when the real posts have one label only', () => {
    const oneLabel = real.filter(({ label }) => label === 0);
    expect(accuracy(fitMix([...oneLabel, ...cloud(200, 2, { real: false })], 2, 0))).toBeGreaterThan(0.85);
  });
});

test('self-training sheds a habit of the generator that real posts do not share', () => {
  const model = fitMix(cloud(400, 3, { real: false, axes: [0, 1, 2, 3] }), 2, 0);
  const unlabelled = cloud(1000, 4).map(({ row }) => row);
  expect(accuracy(adapt(model, unlabelled, 2, 0))).toBeGreaterThan(accuracy(model) + 0.02);
});

test('adapting moves the threshold when real posts all score lower, but not when risk is merely rare', () => {
  const model = fitMix(cloud(400, 3, { real: false }), 2, 0);
  const shifted = (points) => points.map((point) => ({ ...point, row: point.row.with(0, point.row[0] - 0.1) }));
  const flagged = (fitted, points) => mean(points.map(({ row }) => indexOfLargest(scoresOf(fitted, row))));
  const adaptedTo = (points) =>
    adapt(
      model,
      points.map(({ row }) => row),
      2,
      0,
    );
  const lower = shifted(unseen);
  expect(flagged(adaptedTo(lower), lower)).toBeGreaterThan(flagged(model, lower) + 0.05);
  const safe = lower.filter(({ label }) => label === 0);
  expect(flagged(adaptedTo(safe), safe)).toBe(flagged(model, safe));
});

test('adapting does not raise the threshold to the gap when real posts all score higher', () => {
  const model = fitMix(cloud(400, 3, { real: false }), 2, 0);
  const rows = unseen.map(({ row }) => row.with(0, row[0] + 0.1));
  const flagged = (fitted) => mean(rows.map((row) => indexOfLargest(scoresOf(fitted, row))));
  expect(flagged(adapt(model, rows, 2, 0))).toBeGreaterThan(flagged(model) - 0.05);
});

test('a synthetic fit leans less on the pattern count, and a real fit no less', () => {
  const lean = (real, patternColumn) => {
    const [plane] = fitMix(cloud(400, 5, { real, axes: [0, 1] }), 2, 0, patternColumn);
    return plane[1] / plane[0];
  };
  expect(lean(false, 1)).toBeLessThan(0.6 * lean(false));
  expect(lean(true, 1)).toBe(lean(true));
});

test('"I" counts for little in a short post, and for much in a long one', () => {
  const gap = (copies) => {
    const firstPerson = (sentence) => measuresOf(sentence.repeat(copies), undefined, MEASURE_SETTINGS)[0];
    return firstPerson('I lost my keys. ') - firstPerson('She lost her keys. ');
  };
  expect(gap(1)).toBeLessThan(0.05);
  expect(gap(100)).toBeGreaterThan(1);
});
