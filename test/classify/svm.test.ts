import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { range } from '../../src/base/collections.js';
import { Random } from '../../src/base/random.js';
import { calibrated, fitCalibration } from '../../src/classify/calibration.js';
import { checkMemory } from '../../src/classify/svm/index.js';
import { NgramCounter } from '../../src/classify/svm/ngrams.js';
import { PairTable } from '../../src/classify/svm/pair-table.js';
import { solveSvm } from '../../src/classify/svm/solver.js';
import { addRow, dotRow } from '../../src/classify/svm/sparse.js';
import { Tfidf } from '../../src/classify/svm/tfidf.js';
import fixture from '../fixtures/classify/svm.json';

const closeTo = (values, digits) => Array.from(values, (value) => expect.closeTo(value, digits));

describe('the solver', () => {
  const { rowStarts, columns, values, signs, costs, weights, bias } = fixture.solver;
  const matrix = {
    rowStarts: Int32Array.from(rowStarts),
    columns: Int32Array.from(columns),
    values: Float32Array.from(values),
    columnCount: weights.length,
  };
  const solve = (rowCosts, start = undefined, rowSigns = signs) =>
    solveSvm(matrix, rowSigns, rowCosts, { seed: 0, tolerance: 1e-5, start });
  const planeOf = (solution) => [...solution.weights, solution.bias];

  test("finds LIBLINEAR's solution, from nothing or from another problem's", async () => {
    const other = await solve(costs.toReversed());
    expect(planeOf(await solve(costs))).toEqual(closeTo([...weights, bias], 3));
    expect(planeOf(await solve(costs, other.duals))).toEqual(closeTo([...weights, bias], 3));
  });

  test('learns nothing from a row with no cost, even on a warm start', async () => {
    const withoutFirst = costs.map((cost, row) => (row < 30 ? 0 : cost));
    const flipped = signs.map((sign, row) => (row < 30 ? -sign : sign));
    const warm = await solve(withoutFirst, (await solve(costs)).duals, flipped);
    expect(planeOf(warm)).toEqual(closeTo(planeOf(await solve(withoutFirst)), 3));
  });
});

test.each([true, false])("TF-IDF rows have scikit-learn's inner products (counter learns: %s)", (learns) => {
  const { known, texts, columnCount, products } = fixture.tfidf;
  const trie = new PairTable();
  const fitting = new NgramCounter(trie, true);
  const documents = known.map((text) => fitting.count(text));
  const tfidf = Tfidf.fit(documents, [], trie.size);
  const counter = new NgramCounter(trie, learns);
  const matrix = tfidf.transform(texts.map((text) => counter.count(text)));
  expect(matrix.columnCount).toBe(columnCount);
  for (const row of range(texts.length)) {
    const dense = new Float32Array(columnCount);
    addRow(matrix, row, 1, dense);
    expect(texts.map((_, other) => dotRow(matrix, other, dense))).toEqual(closeTo(products[row], 5));
  }
});

test('a pair table numbers pairs as a Map would, and reads back its own pairs', async () => {
  await fc.assert(
    fc.property(fc.array(fc.tuple(fc.integer({ min: -40, max: 40 }), fc.nat(40)), { size: 'xlarge' }), (pairs) => {
      const table = new PairTable();
      const ids = new Map();
      for (const pair of pairs) ids.set(String(pair), ids.get(String(pair)) ?? ids.size + 1);
      const expected = pairs.map((pair) => ids.get(String(pair)));
      expect(pairs.map((pair) => table.add(...pair))).toEqual(expected);
      const copy = PairTable.from(table.pairs());
      expect(pairs.map((pair) => copy.find(...pair))).toEqual(expected);
    }),
    { seed: 1, numRuns: 10 },
  );
});

describe('calibration', () => {
  // Margins are N(±1, 1), so with even shares the true log-odds are twice the margin.
  const random = new Random('margins');
  const heldOut = range(6000).map((index) => {
    const label = Number(index % 4 === 0);
    const margin = random.normal() + 2 * label - 1;
    return { scores: [0, margin], label, weight: 1 };
  });
  const logOdds = (calibration, margin) => {
    const [no, yes] = calibrated([0, margin], calibration);
    return Math.log(yes / no);
  };

  test.each([1, 10])('finds the true odds at a cost of %d, whatever the shares held out', (cost) => {
    const calibration = fitCalibration(heldOut, [1, cost], 3);
    for (const margin of [-1, 0, 1]) {
      expect(Math.abs(logOdds(calibration, margin) - 2 * margin - Math.log(cost))).toBeLessThan(0.2);
    }
  });

  test('never reverses the ranking', () => {
    const reversed = heldOut.map((each) => ({ ...each, label: 1 - each.label }));
    expect(fitCalibration(reversed, [1, 1], 3).scale).toBeGreaterThan(0);
  });
});

test('more text than memory can hold is refused before any work, with a size that fits', () => {
  const texts = new Array(1_000_000).fill('a post '.repeat(40));
  expect(() => checkMemory(texts, 8 * 2 ** 30)).toThrow(/needs about 10.4 GB.*has 8.0 GB.*--count 613566/);
  expect(() => checkMemory(texts.slice(0, 613_566), 8 * 2 ** 30)).not.toThrow();
});
