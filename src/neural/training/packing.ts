/**
 * Sequences are laid end to end, so that the matrix products see no padding. For attention alone they are packed into
 * rows as long as the longest, under a mask that keeps each to itself.
 */
import { Tensor } from 'onnxruntime-node';
import { range } from '../../base/collections.js';
import { encode } from '../encoder/encoder.js';
import { classificationHead } from '../encoder/heads.js';
import { OUT_OF_SIGHT } from '../encoder/layout.js';
import type { Operations } from '../encoder/operations.js';
import type { Value } from '../graph.js';

/** The sequences of one run of the graph. */
export interface Pass {
  /** The indices of the sequences in each row. */
  readonly rows: readonly (readonly number[])[];
  readonly rowLength: number;
}

/** First fit, longest first. What does not fit in `mostSlots` goes to further passes, which have shorter rows. */
export function planPasses(lengths: readonly number[], mostSlots: number): Pass[] {
  const passes: Pass[] = [];
  let waiting = range(lengths.length).sort((first, second) => lengths[second]! - lengths[first]!);
  while (waiting.length > 0) {
    const rowLength = lengths[waiting[0]!]!;
    const mostRows = Math.max(1, Math.floor(mostSlots / rowLength));
    const rows: number[][] = range(mostRows).map(() => []);
    const room = rows.map(() => rowLength);
    waiting = waiting.filter((index) => {
      const row = room.findIndex((left) => left >= lengths[index]!);
      if (row === -1) return true;
      rows[row]!.push(index);
      room[row]! -= lengths[index]!;
      return false;
    });
    passes.push({ rows: rows.filter((row) => row.length > 0), rowLength });
  }
  return passes;
}

/** Logits for the sequences of a pass, row by row. */
export function packedLogits(operations: Operations): Value {
  const { graph } = operations;
  const indices = (name: string): Value => graph.input(name, 'int32', [name]);
  const slotOfToken = indices('slotOfToken');
  const tokenInSlot = indices('tokenInSlot');
  const owners = graph.input('owners', 'float32', ['rows', 'length']);
  const ownersAlong = (...axes: number[]): Value => graph.op('Unsqueeze', [owners, graph.ints(...axes)]);
  const differs = graph.op('Abs', [graph.op('Sub', [ownersAlong(1, 2), ownersAlong(1, 3)])]);
  const layout = {
    // Going through the pass's own words keeps the table's gradient cheap.
    words: (table: Value): Value =>
      operations.lookUp(operations.rearrange(table, indices('words'), indices('placeOfWord')), indices('wordOfToken')),
    positions: indices('positions'),
    rowCount: operations.lengthOf(owners, 0),
    rowLength: operations.lengthOf(owners, 1),
    mask: graph.op('Mul', [differs, graph.scalar(OUT_OF_SIGHT)]),
    intoRows: (tokens: Value): Value => operations.rearrange(tokens, tokenInSlot, slotOfToken),
    outOfRows: (slots: Value): Value => operations.rearrange(slots, slotOfToken, tokenInSlot),
  };
  return classificationHead(operations, encode(operations, layout, indices('firstTokens')));
}

/** The inputs of `packedLogits`. */
export function packedFeeds(
  { rows, rowLength }: Pass,
  sequences: readonly Int32Array[],
  vocabulary: number,
): Record<string, Tensor> {
  const owners = new Float32Array(rows.length * rowLength).fill(-1);
  const tokenInSlot = new Int32Array(owners.length).fill(-1);
  const placeOfWord = new Int32Array(vocabulary).fill(-1);
  const words: number[] = [];
  const wordOfToken: number[] = [];
  const positions: number[] = [];
  const slotOfToken: number[] = [];
  const firstTokens: number[] = [];
  for (const [row, members] of rows.entries()) {
    let slot = row * rowLength;
    for (const [owner, member] of members.entries()) {
      firstTokens.push(positions.length);
      for (const [position, word] of sequences[member]!.entries()) {
        if (placeOfWord[word] === -1) placeOfWord[word] = words.push(word) - 1;
        wordOfToken.push(placeOfWord[word]!);
        tokenInSlot[slot] = positions.push(position) - 1;
        owners[slot] = owner;
        slotOfToken.push(slot++);
      }
    }
  }
  const lists = { words, placeOfWord, wordOfToken, positions, slotOfToken, tokenInSlot, firstTokens };
  const vectors = Object.entries(lists).map(([name, list]) => [name, new Tensor(Int32Array.from(list))]);
  return { ...Object.fromEntries(vectors), owners: new Tensor(owners, [rows.length, rowLength]) };
}
