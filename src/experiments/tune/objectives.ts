import { sum } from '../../base/collections.js';
import type { Genome } from './space.js';

export interface Counts {
  readonly found: number;
  readonly missed: number;
  readonly falseAlarms: number;
  readonly cleared: number;
}

/** Of the at-risk label, apart from `macroF1`. */
export interface Rates {
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
  readonly f2: number;
  readonly macroF1: number;
}

export interface Individual extends Rates {
  readonly genome: Genome;
  /** How many folds its rates come from: fewer than all, if it was dropped early. */
  readonly folds: number;
}

/** The rate that each fitness maximises, and its title. A front's best point is that of highest F1. */
export const FITNESSES = {
  'macro-f1': { rate: 'macroF1', title: 'macro-F1' },
  f1: { rate: 'f1', title: 'F1' },
  f2: { rate: 'f2', title: 'F2' },
  pareto: { rate: 'f1', title: 'front area' },
} as const;

export type Fitness = keyof typeof FITNESSES;

export function totalOf(all: readonly Counts[]): Counts {
  const total = (count: keyof Counts): number => sum(all.map((each) => each[count]));
  return {
    found: total('found'),
    missed: total('missed'),
    falseAlarms: total('falseAlarms'),
    cleared: total('cleared'),
  };
}

export function ratesOf({ found, missed, falseAlarms, cleared }: Counts): Rates {
  const score = (missWeight: number): number =>
    found && found / (found + missWeight * missed + (1 - missWeight) * falseAlarms);
  const otherF1 = cleared && cleared / (cleared + (missed + falseAlarms) / 2);
  const f1 = score(1 / 2);
  return { precision: score(0), recall: score(1), f1, f2: score(4 / 5), macroF1: (f1 + otherF1) / 2 };
}

/** Best first. One that was dropped early comes after all that went further. */
export function ranked(individuals: readonly Individual[], fitness: Fitness): Individual[] {
  const { rate } = FITNESSES[fitness];
  return [...Map.groupBy(individuals, ({ folds }) => folds)]
    .sort(([first], [second]) => second - first)
    .flatMap(([, tier]) =>
      fitness === 'pareto' ? byFronts(tier) : tier.sort((first, second) => second[rate] - first[rate]),
    );
}

/** Those that no other beats on both precision and recall, one for each such pair, by rising recall. */
export function frontOf(individuals: readonly Individual[]): Individual[] {
  const front: Individual[] = [];
  for (const each of individuals.toSorted(
    (first, second) => second.recall - first.recall || second.precision - first.precision,
  )) {
    if (each.precision > (front.at(-1)?.precision ?? -1)) front.push(each);
  }
  return front.reverse();
}

/** The order of NSGA-II (Deb et al., 2002): front by front, and within a front the least crowded first. */
function byFronts(individuals: readonly Individual[]): Individual[] {
  const order: Individual[] = [];
  for (const left = [...individuals]; left.length > 0;) {
    const front = frontOf(left);
    const room = (at: number): number => {
      const [before, after, first, last] = [front[at - 1], front[at + 1], front[0]!, front.at(-1)!];
      if (!before || !after) return Number.MAX_VALUE;
      return (
        (after.recall - before.recall) / (last.recall - first.recall) +
        (before.precision - after.precision) / (first.precision - last.precision)
      );
    };
    for (const at of [...front.keys()].sort((first, second) => room(second) - room(first))) {
      order.push(...left.splice(left.indexOf(front[at]!), 1));
    }
  }
  return order;
}

/** What the stopping rule watches: the best fitness, or the area under the front. */
export function attainment(individuals: readonly Individual[], fitness: Fitness): number {
  const { rate } = FITNESSES[fitness];
  if (fitness !== 'pareto') return individuals.reduce((best, each) => Math.max(best, each[rate]), 0);
  const front = frontOf(individuals);
  return front.reduce(
    (area, { precision, recall }, at) => area + precision * (recall - (front[at - 1]?.recall ?? 0)),
    0,
  );
}
