/** The id of no pair. Real ids count from 1. */
export const ABSENT = 0;

const SLOT_WIDTH = 3;

/** Numbers pairs of 32-bit integers in order of arrival. With (prefix's id, next symbol) as the pair, it is a trie. */
export class PairTable {
  #slots = new Int32Array(SLOT_WIDTH << 10);
  #mask = (1 << 10) - 1;
  #size = 0;

  /** The inverse of `pairs`. */
  static from(pairs: Int32Array): PairTable {
    const table = new PairTable();
    for (let at = 0; at < pairs.length; at += 2) table.add(pairs[at]!, pairs[at + 1]!);
    return table;
  }

  get size(): number {
    return this.#size;
  }

  find(first: number, second: number): number {
    return this.#slots[this.#slotOf(first, second)]!;
  }

  /** Returns the pair's id, whether it is new or not. */
  add(first: number, second: number): number {
    const slot = this.#slotOf(first, second);
    if (this.#slots[slot] !== ABSENT) return this.#slots[slot]!;
    this.#fill(slot, ++this.#size, first, second);
    if (this.#size * 2 > this.#mask) this.#grow();
    return this.#size;
  }

  /** Two numbers for each id, in order. */
  pairs(): Int32Array {
    const slots = this.#slots;
    const pairs = new Int32Array(2 * this.#size);
    for (let slot = 0; slot < slots.length; slot += SLOT_WIDTH) {
      const id = slots[slot]!;
      if (id === ABSENT) continue;
      pairs[2 * id - 2] = slots[slot + 1]!;
      pairs[2 * id - 1] = slots[slot + 2]!;
    }
    return pairs;
  }

  /** The slot that holds the pair, or the empty one where it belongs. */
  #slotOf(first: number, second: number): number {
    const slots = this.#slots;
    const mixed = Math.imul(Math.imul(first, 0x9e3779b1) ^ second, 0x85ebca6b);
    for (let probe = mixed ^ (mixed >>> 15); ; probe++) {
      const slot = (probe & this.#mask) * SLOT_WIDTH;
      if (slots[slot] === ABSENT || (slots[slot + 1] === first && slots[slot + 2] === second)) return slot;
    }
  }

  #fill(slot: number, id: number, first: number, second: number): void {
    this.#slots[slot] = id;
    this.#slots[slot + 1] = first;
    this.#slots[slot + 2] = second;
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Int32Array(old.length * 2);
    this.#mask = this.#mask * 2 + 1;
    for (let slot = 0; slot < old.length; slot += SLOT_WIDTH) {
      if (old[slot] === ABSENT) continue;
      this.#fill(this.#slotOf(old[slot + 1]!, old[slot + 2]!), old[slot]!, old[slot + 1]!, old[slot + 2]!);
    }
  }
}
