import { ELEMENT, type Value } from '../graph.js';
import type { Operations } from './operations.js';

/** Added to the score of a token that may not be attended to. */
export const OUT_OF_SIGHT = -1e9;

/**
 * How a graph's tokens are arranged. Every layer works on a flat [tokens, width] matrix, and only attention sees
 * them as rows of equal length.
 */
export interface Layout {
  /** The tokens' rows of the word table. */
  words(table: Value): Value;
  /** int32 [tokens]: each token's place in its own sequence. */
  readonly positions: Value;
  readonly rowCount: Value;
  readonly rowLength: Value;
  /** Added to attention scores of [rows, heads, length, length]. */
  readonly mask?: Value;
  intoRows(tokens: Value): Value;
  outOfRows(slots: Value): Value;
}

/** A sequence a row, from int32 `ids` [rows, length]. `present` is 1 for a token and 0 for padding after it, if any. */
export function gridLayout(operations: Operations, ids: Value, present?: Value): Layout {
  const { graph, checkpoint } = operations;
  const flat = (grid: Value): Value => graph.op('Reshape', [grid, graph.ints(-1)]);
  const rowLength = operations.lengthOf(ids, 1);
  const counting = Int32Array.from({ length: checkpoint.window }, (_, place) => place);
  const places = operations.slice(graph.literal('int32', [counting.length], counting), 0, graph.ints(0), rowLength);
  const positions = graph.op('Expand', [places, graph.op('Shape', [ids])]);
  const layout: Layout = {
    words: (table) => operations.lookUp(table, flat(ids)),
    positions: flat(present ? graph.op('Mul', [positions, present]) : positions),
    rowCount: operations.lengthOf(ids, 0),
    rowLength,
    intoRows: (tokens) => tokens,
    outOfRows: (slots) => slots,
  };
  if (!present) return layout;
  const absent = graph.op('Sub', [graph.scalar(1), graph.op('Cast', [present], { to: ELEMENT.float32 })]);
  const mask = graph.op('Unsqueeze', [graph.op('Mul', [absent, graph.scalar(OUT_OF_SIGHT)]), graph.ints(1, 2)]);
  return { ...layout, mask };
}

/** The first token of each row of a grid. */
export function rowStarts({ graph }: Operations, { rowCount, rowLength }: Layout): Value {
  const scalar = (vector: Value): Value => graph.op('Squeeze', [vector]);
  const end = graph.op('Mul', [rowCount, rowLength]);
  const starts = graph.op('Range', [graph.ints(0), end, rowLength].map(scalar));
  return graph.op('Cast', [starts], { to: ELEMENT.int32 });
}
