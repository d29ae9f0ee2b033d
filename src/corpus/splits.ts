import { range, Tally } from '../base/collections.js';
import { Random } from '../base/random.js';

export interface Grouped {
  readonly group: string | number;
  readonly label: string | null;
}

/**
 * The part that each item falls in. No group is divided, and each label is spread by the shares as closely as the
 * groups allow. With few groups, a part may stay empty.
 */
export function assignParts(items: readonly Grouped[], shares: readonly number[], seed: number): Uint16Array {
  const labelAt = (position: number): string => items[position]!.label ?? '';
  const positions = range(items.length);
  const totals = Tally.of(positions.map(labelAt));
  const groups = new Random(seed, 'split').shuffled(
    Map.groupBy(positions, (position) => items[position]!.group).values(),
  );
  // Large groups go first, so that small ones can even out what they leave.
  groups.sort((first, second) => second.length - first.length);

  const filled = shares.map(() => ({ labels: new Tally(), size: 0 }));
  const parts = new Uint16Array(items.length);
  for (const group of groups) {
    const counts = Tally.of(group.map(labelAt));
    // Sainte-Laguë apportionment for each label, with the parts' sizes to break ties.
    const fullness = filled.map(({ labels, size }, part) => {
      let share = (1e-6 * size) / items.length;
      for (const [label, count] of counts)
        share += (count * ((labels.get(label) ?? 0) + count / 2)) / totals.get(label)!;
      return share / shares[part]!;
    });
    const emptiest = fullness.indexOf(Math.min(...fullness));
    for (const [label, count] of counts) filled[emptiest]!.labels.add(label, count);
    filled[emptiest]!.size += group.length;
    for (const position of group) parts[position] = emptiest;
  }
  return parts;
}

/** One list for each share, in the items' own order: `const [train, held] = splitGrouped(items, [0.9, 0.1], seed)`. */
export function splitGrouped<Item extends Grouped, const Shares extends readonly number[]>(
  items: readonly Item[],
  shares: Shares,
  seed: number,
): { [Part in keyof Shares]: Item[] } {
  const parts = assignParts(items, shares, seed);
  const lists = shares.map((_, part) => items.filter((_, position) => parts[position] === part));
  return lists as { [Part in keyof Shares]: Item[] };
}

export interface Fold<Item> {
  readonly train: Item[];
  readonly held: Item[];
}

/** Grouped, stratified folds: each item is held out once. With fewer groups than `count`, there are fewer folds. */
export function kFolds<Item extends Grouped>(items: readonly Item[], count: number, seed: number): Fold<Item>[] {
  const parts = assignParts(items, new Array(count).fill(1), seed);
  return range(count)
    .map((fold) => ({
      train: items.filter((_, position) => parts[position] !== fold),
      held: items.filter((_, position) => parts[position] === fold),
    }))
    .filter(({ held }) => held.length > 0);
}
