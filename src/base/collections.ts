export function* batches<T>(items: Iterable<T>, size: number): Generator<T[]> {
  let batch: T[] = [];
  for (const item of items) {
    if (batch.push(item) < size) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}

/** Counts by name. A Map, because names come from users' files and one may be `constructor`. */
export class Tally extends Map<string, number> {
  static of(names: Iterable<string>): Tally {
    const tally = new Tally();
    for (const name of names) tally.add(name);
    return tally;
  }

  add(name: string, count = 1): void {
    this.set(name, (this.get(name) ?? 0) + count);
  }

  toJSON(): Record<string, number> {
    return Object.fromEntries(this);
  }
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}
