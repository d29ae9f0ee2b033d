import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { range, sum } from '../../src/base/collections.js';
import { skewTest } from '../../src/experiments/tune/analyses.js';
import { evolve } from '../../src/experiments/tune/evolve.js';
import { frontOf, ranked, ratesOf } from '../../src/experiments/tune/objectives.js';
import { Race } from '../../src/experiments/tune/race.js';
import { spaceOf } from '../../src/experiments/tune/space.js';

const PAPER = {
  population: 100,
  generations: 50,
  crossover: 0.9,
  mutation: 0.3,
  elite: 0.1,
  tournament: 3,
  patience: 5,
  seed: 0,
};
const settings = { selection: 'group', kernels: ['linear'], weightings: ['binary'], tuned: false, shifts: false };
const space = spaceOf(settings, new Array(24).fill(1));

/** Even groups find posts, and odd ones raise false alarms. */
async function searched(plain) {
  const trials = [];
  const judge = async ({ candidate: { units } }, key) => {
    trials.push(key);
    const found = 40 + 5 * units.filter(({ group }) => group % 2 === 0).length;
    return { found, missed: 100 - found, falseAlarms: sum(units.map(({ group }) => group % 2)) };
  };
  const race = new Race(space, judge, { folds: 10, fitness: 'f1', plain });
  const generations = [];
  for await (const generation of evolve(space, race, { ...PAPER, fitness: 'f1' })) generations.push(generation);
  return { trials, generations, candidates: race.candidates };
}

test.each([true, false])(
  'the search finds a known optimum, repeats no trial, and stops by the rule (plain: %s)',
  async (plain) => {
    const { trials, generations, candidates } = await searched(plain);
    expect(space.decode(generations.at(-1).population[0].genome).units.map(({ group }) => group)).toEqual(
      range(12).map((half) => 2 * half),
    );
    expect(generations.filter(({ attainment }) => attainment === 1)).toHaveLength(6);
    expect(new Set(trials).size).toBe(trials.length);
    expect(trials.length / candidates).toBeLessThanOrEqual(plain ? 10 : 4.5);
  },
);

test("the space holds the paper's 510 settings", () => {
  const tuned = spaceOf(
    { ...settings, selection: 'none', tuned: true, kernels: ['linear', 'polynomial', 'sigmoid'] },
    [1],
  );
  const genomes = tuned.sizes.reduce(
    (all, size) => all.flatMap((genome) => range(size).map((value) => [...genome, value])),
    [[]],
  );
  expect(new Set(genomes.map((genome) => JSON.stringify(tuned.decode(genome)))).size).toBe(510);
});

test('the front is exactly what nothing beats, and NSGA-II ranks it first', async () => {
  const point = fc.record({ precision: fc.nat(6), recall: fc.nat(6), folds: fc.constant(10) });
  await fc.assert(
    fc.property(fc.uniqueArray(point, { selector: JSON.stringify }), (points) => {
      const beats = (one, other) => one !== other && one.precision >= other.precision && one.recall >= other.recall;
      const unbeaten = new Set(points.filter((each) => !points.some((other) => beats(other, each))));
      expect(new Set(frontOf(points))).toEqual(unbeaten);
      expect(new Set(ranked(points, 'pareto').slice(0, unbeaten.size))).toEqual(unbeaten);
    }),
    { seed: 1 },
  );
});

test('macro-F1 ranks a careful candidate above one that flags everything, where F1 does not', () => {
  const flagsAll = { genome: [0], folds: 10, ...ratesOf({ found: 70, missed: 0, falseAlarms: 30, cleared: 0 }) };
  const careful = { genome: [1], folds: 10, ...ratesOf({ found: 52, missed: 18, falseAlarms: 6, cleared: 24 }) };
  expect([ranked([flagsAll, careful], 'macro-f1')[0], ranked([careful, flagsAll], 'f1')[0]]).toEqual([
    careful,
    flagsAll,
  ]);
});

test('F2 weighs recall, and the skew test counts what it can and marks what it projects', () => {
  const counts = { found: 60, missed: 40, falseAlarms: 20, cleared: 880 };
  expect(ratesOf(counts)).toEqual({
    precision: 0.75,
    recall: 0.6,
    f1: 2 / 3,
    f2: expect.closeTo(0.625),
    macroF1: expect.closeTo((2 / 3 + 880 / 910) / 2),
  });
  const rows = skewTest(
    counts,
    1000,
    range(20_000).map((at) => at < 120),
  );
  expect(rows[1]).toEqual({
    negatives: 10_000,
    projected: false,
    precision: 0.3,
    recall: 0.6,
    alertsPer1000: 200 / 11,
  });
  expect(rows[3]).toMatchObject({ negatives: 30_000, projected: true, precision: 60 / 260 });
});
