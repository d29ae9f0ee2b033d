import { Tensor } from 'onnxruntime-node';
import { range } from '../../base/collections.js';
import { type HeadShape, ROW_ALIGNMENT, roundUp } from './attention.js';
import type { Feeds } from './tensors.js';

const BUDGET_BYTES = 1.6e9;
const WIDTH_STEP = 2 * ROW_ALIGNMENT;

/**
 * The keys and values of the sequences in a batch. Each layer has two planes, laid out [slot, head, position, size]
 * and hardly wider than the longest sequence, so that attention reads little that is masked.
 */
export class KeyCache {
  /** How many positions each slot holds. */
  readonly lengths: number[] = [];
  readonly numbersPerToken: number;
  width = WIDTH_STEP;
  readonly #planes: Float32Array[];
  readonly #heads: number;
  readonly #headSize: number;
  readonly #budgetTokens: number;

  constructor(layers: number, { heads, headSize }: HeadShape, contextTokens: number) {
    this.#heads = heads;
    this.#headSize = headSize;
    this.numbersPerToken = 2 * layers * heads * headSize;
    const affordable = Math.floor(BUDGET_BYTES / (this.numbersPerToken * Float32Array.BYTES_PER_ELEMENT));
    this.#budgetTokens = Math.max(widthFor(0), Math.min(affordable, 2 ** 16));
    // Pages that are never written take no memory.
    const tokens = Math.max(this.#budgetTokens, widthFor(contextTokens));
    this.#planes = range(2 * layers).map(() => new Float32Array(tokens * heads * headSize));
  }

  /** Whether sequences that grow to these lengths can be held together. */
  canHold(lengths: readonly number[]): boolean {
    return lengths.length === 1 || lengths.length * widthFor(Math.max(...lengths)) <= this.#budgetTokens;
  }

  /** Adds an empty slot with room for `tokens`, and returns its number. */
  addSlot(tokens: number): number {
    this.makeRoom(tokens, this.lengths.length + 1);
    return this.lengths.push(0) - 1;
  }

  /** The last slot takes the removed one's place. */
  removeSlot(slot: number): void {
    const last = this.lengths.length - 1;
    const length = this.lengths[last]!;
    fillFromEnd(this.lengths, slot);
    if (slot === last) return;
    for (const plane of this.#planes) {
      for (let head = 0; head < this.#heads; head++) {
        const from = this.#offset(last, head, 0);
        plane.copyWithin(this.#offset(slot, head, 0), from, from + length * this.#headSize);
      }
    }
  }

  /** Makes room for one more token in every slot, and for `tokens` in any. */
  makeRoom(tokens = 0, slots = this.lengths.length): void {
    const needed = widthFor(Math.max(tokens, ...this.lengths));
    const wasteful = needed <= this.width / 2 || slots * this.width > this.#budgetTokens;
    if (needed > this.width || (needed < this.width && wasteful)) this.#resize(needed);
  }

  /** Appends rows of a run's new keys and values to a slot. */
  append(slot: number, outputs: Feeds, firstRow: number, rows: number): void {
    const rowSize = this.#heads * this.#headSize;
    for (const [index, plane] of this.#planes.entries()) {
      const fresh = outputs[`fresh${index}`]!.data as Float32Array;
      for (let row = 0; row < rows; row++) {
        this.#write(plane, slot, this.lengths[slot]! + row, fresh, (firstRow + row) * rowSize);
      }
    }
    this.lengths[slot]! += rows;
  }

  /** Appends one token, as `copyToken` gave it. */
  appendToken(slot: number, token: Float32Array): void {
    for (const [index, plane] of this.#planes.entries()) {
      this.#write(plane, slot, this.lengths[slot]!, token, index * this.#heads * this.#headSize);
    }
    this.lengths[slot]!++;
  }

  copyToken(slot: number, position: number, target: Float32Array): void {
    let to = 0;
    for (const plane of this.#planes) {
      for (let head = 0; head < this.#heads; head++, to += this.#headSize) {
        const from = this.#offset(slot, head, position);
        target.set(plane.subarray(from, from + this.#headSize), to);
      }
    }
  }

  /** Views of some slots, as the inputs that `cacheInputs` declared. */
  feeds(name: string, firstSlot: number, slots: number): Feeds {
    const shape = [slots, this.#heads, 1, this.width, this.#headSize];
    const [from, to] = [this.#offset(firstSlot, 0, 0), this.#offset(firstSlot + slots, 0, 0)];
    const feeds: Feeds = {};
    for (const [index, plane] of this.#planes.entries()) {
      feeds[`${name}${index}`] = new Tensor('float32', plane.subarray(from, to), shape);
    }
    return feeds;
  }

  #offset(slot: number, head: number, position: number, width = this.width): number {
    return ((slot * this.#heads + head) * width + position) * this.#headSize;
  }

  #write(plane: Float32Array, slot: number, position: number, source: Float32Array, start: number): void {
    for (let head = 0, from = start; head < this.#heads; head++, from += this.#headSize) {
      plane.set(source.subarray(from, from + this.#headSize), this.#offset(slot, head, position));
    }
  }

  #resize(width: number): void {
    const strips = range(this.lengths.length * this.#heads);
    // In place: when strips move apart, the last has to move first.
    if (width > this.width) strips.reverse();
    for (const plane of this.#planes) {
      for (const strip of strips) {
        const from = this.#offset(0, strip, 0);
        const length = this.lengths[Math.floor(strip / this.#heads)]!;
        plane.copyWithin(this.#offset(0, strip, 0, width), from, from + length * this.#headSize);
      }
    }
    this.width = width;
  }
}

function widthFor(tokens: number): number {
  return roundUp(tokens + 1, WIDTH_STEP);
}

/** Removes an item as `removeSlot` does, so that a list stays in the order of the slots. */
export function fillFromEnd(items: unknown[], index: number): void {
  items[index] = items.at(-1);
  items.pop();
}
