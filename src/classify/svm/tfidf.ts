import type { NgramCounts } from './ngrams.js';
import type { SparseMatrix } from './sparse.js';

const DAMPED_COUNTS = Float64Array.from({ length: 256 }, (_, count) => 1 + Math.log(count));

/** Turns n-gram counts into rows: (1 + ln count) × idf, with words and characters each scaled to length 1. */
export class Tfidf {
  /** One more than the column of each node, so that 0 means none. */
  readonly #columnOf: Int32Array;

  /** Each column has a node of the trie and an inverse document frequency. */
  constructor(
    readonly nodes: Int32Array,
    readonly idf: Float32Array,
  ) {
    this.#columnOf = new Int32Array(nodes.reduce((highest, node) => Math.max(highest, node), 0) + 1);
    nodes.forEach((node, column) => {
      this.#columnOf[node] = column + 1;
    });
  }

  /** The columns are the n-grams of `documents`. `background` only helps to say how common each is. */
  static fit(documents: readonly NgramCounts[], background: readonly NgramCounts[], nodeCount: number): Tfidf {
    const frequencies = new Int32Array(nodeCount + 1);
    const nodes = new Int32Array(nodeCount);
    let columnCount = 0;
    for (const { entries } of documents) {
      for (let at = 0; at < entries.length; at += 2) {
        if (frequencies[entries[at]!]!++ === 0) nodes[columnCount++] = entries[at]!;
      }
    }
    for (const { entries } of background) {
      for (let at = 0; at < entries.length; at += 2) frequencies[entries[at]!]!++;
    }
    const total = documents.length + background.length;
    const idf = new Float32Array(columnCount);
    for (let column = 0; column < columnCount; column++) {
      idf[column] = 1 + Math.log((1 + total) / (1 + frequencies[nodes[column]!]!));
    }
    return new Tfidf(nodes.slice(0, columnCount), idf);
  }

  transform(documents: readonly NgramCounts[]): SparseMatrix {
    const capacity = documents.reduce((total, { entries }) => total + entries.length / 2, 0);
    const matrix = {
      rowStarts: new Int32Array(documents.length + 1),
      columns: new Int32Array(capacity),
      values: new Float32Array(capacity),
      columnCount: this.nodes.length,
    };
    documents.forEach(({ entries, charactersStart }, row) => {
      const middle = this.#writeBlock(entries, 0, charactersStart, matrix, matrix.rowStarts[row]!);
      matrix.rowStarts[row + 1] = this.#writeBlock(entries, charactersStart, entries.length, matrix, middle);
    });
    return matrix;
  }

  /** Writes a stretch of entries from position `start` of the matrix, and returns where it ends. */
  #writeBlock(entries: Int32Array, from: number, to: number, { columns, values }: SparseMatrix, start: number): number {
    const columnOf = this.#columnOf;
    const { idf } = this;
    let end = start;
    let squaredLength = 0;
    for (let at = from; at < to; at += 2) {
      const node = entries[at]!;
      const column = node < columnOf.length ? columnOf[node]! - 1 : -1;
      if (column < 0) continue;
      const count = entries[at + 1]!;
      const value = (count < DAMPED_COUNTS.length ? DAMPED_COUNTS[count]! : 1 + Math.log(count)) * idf[column]!;
      columns[end] = column;
      values[end++] = value;
      squaredLength += value * value;
    }
    const scale = 1 / Math.sqrt(squaredLength);
    for (let at = start; at < end; at++) values[at]! *= scale;
    return end;
  }
}
