import { groupBy, sum } from '../../base/collections.js';
import type { Genome } from './space.js';

export interface Counts {
  readonly found: number;
  readonly missed: number;
  readonly falseAlarms: number;
}

/** Of the at-risk label. */
export interface Rates {
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
  readonly f2: number;
}

export interface Individual extends Rates {
  readonly genome: Genome;
  /** How many folds its rates come from: fewer than all, if it was dropped early. */
  readonly folds: number;
}

export type Fitness = 'f1' | 'f2' | 'pareto';

export function totalOf(all: readonly Counts[]): Counts {
  const total = (count: keyof Counts): number => sum(all.map((each) => each[count]));
  return { found: total('found'), missed: total('missed'), falseAlarms: total('falseAlarms') };
}

export function ratesOf({ found, missed, falseAlarms }: Counts): Rates {
  const score = (missWeight: number): number =>
    found && found / (found + missWeight * missed + (1 - missWeight) * falseAlarms);
  return { precision: score(0), recall: score(1), f1: score(1 / 2), f2: score(4 / 5) };
}

/** Best first. One that was dropped early comes after all that went further. */
export function ranked(individuals: readonly Individual[], fitness: Fitness): Individual[] {
  return [...groupBy(individuals, ({ folds }) => folds)]
    .sort(([first], [second]) => second - first)
    .flatMap(([, tier]) =>
      fitness === 'pareto' ? byFronts(tier) : tier.sort((first, second) => second[fitness] - first[fitness]),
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
  for (const left = [...individuals]; left.length > 0; ) {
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
  if (fitness !== 'pareto') return individuals.reduce((best, each) => Math.max(best, each[fitness]), 0);
  const front = frontOf(individuals);
  return front.reduce(
    (area, { precision, recall }, at) => area + precision * (recall - (front[at - 1]?.recall ?? 0)),
    0,
  );
}
