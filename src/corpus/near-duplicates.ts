import {
  areNearDuplicates,
  BINS,
  EMPTY_BIN,
  FINGERPRINT_LENGTH,
  FIRST_BIN,
  type Fingerprint,
  fingerprintOf,
  HASH_PARTS,
  haveSameWords,
  matchesOnlyExactly,
  mix,
} from './fingerprint.js';

export { type Fingerprint, fingerprintOf };

export interface Match {
  /** What `add` returned for the matching text. */
  readonly position: number;
  /** True if the two have the same words in the same order. */
  readonly exact: boolean;
}

const BANDS = 10;
const BINS_A_BAND = 4;
/** One key for the exact words, and one for each band. */
const KEYS = 1 + BANDS;
/** Texts made from one template crowd a bucket. Looking at only its newest keeps the time linear. */
const MOST_CANDIDATES_A_KEY = 48;
const NONE = -1;

/** Finds exact and near duplicates among the texts added so far, by locality-sensitive hashing. It keeps no text. */
export class NearDuplicateIndex {
  #size = 0;
  #prints = new Uint16Array(64 * FINGERPRINT_LENGTH);
  /** For each key of each text, the previous position with that key. */
  #earlier = new Int32Array(64 * KEYS);
  /** An open-addressed table of pairs: a key (never 0), then the newest position with it. */
  #table = new Int32Array(2048);
  #keysInTable = 0;

  /** Reads what `toBytes` wrote. */
  static fromBytes(bytes: Uint8Array): NearDuplicateIndex {
    const prints = new Uint16Array(new Uint8Array(bytes).buffer);
    const index = new NearDuplicateIndex();
    for (let start = 0; start < prints.length; start += FINGERPRINT_LENGTH) {
      index.add(prints.subarray(start, start + FINGERPRINT_LENGTH));
    }
    return index;
  }

  get size(): number {
    return this.#size;
  }

  toBytes(): Uint8Array {
    return new Uint8Array(this.#prints.slice(0, this.#size * FINGERPRINT_LENGTH).buffer);
  }

  /** Returns the text's position: 0 for the first, and so on. */
  add(text: string | Fingerprint): number {
    const print = typeof text === 'string' ? fingerprintOf(text) : text;
    this.#makeRoom();
    const position = this.#size++;
    this.#prints.set(print, position * FINGERPRINT_LENGTH);
    keysOf(print).forEach((key, band) => {
      const slot = this.#slotOf(key);
      const isNew = this.#table[slot] === 0;
      if (isNew) this.#keysInTable++;
      this.#earlier[position * KEYS + band] = isNew ? NONE : this.#table[slot + 1]!;
      this.#table[slot] = key;
      this.#table[slot + 1] = position;
    });
    return position;
  }

  /** A match among the positions that `accept` allows: an exact one if there is any. */
  find(text: string | Fingerprint, accept: (position: number) => boolean = () => true): Match | undefined {
    let found: Match | undefined;
    this.#search(text, (match) => {
      if (accept(match.position)) found = match;
      return found !== undefined;
    });
    return found;
  }

  /** The positions that match. Of a crowd of copies, it gives only the newest few dozen. */
  findAll(text: string | Fingerprint): number[] {
    const positions = new Set<number>();
    this.#search(text, ({ position }) => {
      positions.add(position);
      return false;
    });
    return [...positions];
  }

  #search(text: string | Fingerprint, isEnough: (match: Match) => boolean): void {
    const print = typeof text === 'string' ? fingerprintOf(text) : text;
    const keys = keysOf(print);
    for (let band = 0; band < keys.length; band++) {
      const slot = this.#slotOf(keys[band]!);
      let position = this.#table[slot] === 0 ? NONE : this.#table[slot + 1]!;
      for (let seen = 0; position !== NONE && seen < MOST_CANDIDATES_A_KEY; seen++) {
        const other = this.#prints.subarray(position * FINGERPRINT_LENGTH, (position + 1) * FINGERPRINT_LENGTH);
        if (areNearDuplicates(print, other) && isEnough({ position, exact: haveSameWords(print, other) })) return;
        position = this.#earlier[position * KEYS + band]!;
      }
    }
  }

  #slotOf(key: number): number {
    const table = this.#table;
    const mask = table.length - 1;
    let slot = (key >>> 3) & mask & ~1;
    while (table[slot] !== 0 && table[slot] !== key) slot = (slot + 2) & mask;
    return slot;
  }

  #makeRoom(): void {
    if (this.#size * KEYS === this.#earlier.length) {
      const [prints, earlier] = [this.#prints, this.#earlier];
      this.#prints = new Uint16Array(prints.length * 2);
      this.#prints.set(prints);
      this.#earlier = new Int32Array(earlier.length * 2);
      this.#earlier.set(earlier);
    }
    const full = this.#table;
    if (this.#keysInTable < 0.7 * (full.length / 2)) return;
    this.#table = new Int32Array(full.length * 2);
    for (let from = 0; from < full.length; from += 2) {
      if (full[from] === 0) continue;
      const slot = this.#slotOf(full[from]!);
      this.#table[slot] = full[from]!;
      this.#table[slot + 1] = full[from + 1]!;
    }
  }
}

/** A key's last four bits are its band's number plus one, so that bands never share a chain and no key is 0. */
function keysOf(print: Fingerprint): number[] {
  let words = 0;
  for (let part = 0; part < HASH_PARTS; part++) words = mix(words, print[part]!);
  const keys = [(words << 4) | 1];
  if (matchesOnlyExactly(print)) return keys;
  for (let band = 1; band <= BANDS; band++) {
    let key = band;
    for (let row = 0; row < BINS_A_BAND; row++) {
      // An empty bin borrows from the next full one. A band's bins lie far apart, so that they borrow different pairs.
      let bin = (Math.floor((band * BINS) / BINS_A_BAND / BANDS) + (row * BINS) / BINS_A_BAND) % BINS;
      while (print[FIRST_BIN + bin] === EMPTY_BIN) bin = (bin + 1) % BINS;
      key = mix(key, print[FIRST_BIN + bin]!);
    }
    keys.push((key << 4) | (band + 1));
  }
  return keys;
}

/** Joins groups that hold near-duplicates of each other. Add every sample, then ask for the clusters. */
export class Clusters {
  readonly #index = new NearDuplicateIndex();
  readonly #firstOfGroup = new Map<string, number>();
  readonly #leaders: number[] = [];

  add({ text, group }: { readonly text: string; readonly group: string }): void {
    const print = fingerprintOf(text);
    const related = this.#index.findAll(print);
    const position = this.#index.add(print);
    this.#leaders.push(position);
    const relative = this.#firstOfGroup.get(group);
    if (relative === undefined) this.#firstOfGroup.set(group, position);
    else related.push(relative);
    for (const other of related) {
      const [mine, theirs] = [this.clusterOf(position), this.clusterOf(other)];
      this.#leaders[Math.max(mine, theirs)] = Math.min(mine, theirs);
    }
  }

  /** The first position of the cluster that holds the sample added at this position. */
  clusterOf(position: number): number {
    const leaders = this.#leaders;
    let current = position;
    while (leaders[current] !== current) {
      leaders[current] = leaders[leaders[current]!]!;
      current = leaders[current]!;
    }
    return current;
  }
}
