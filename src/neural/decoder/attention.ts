import type { Graph, Value } from '../graph.js';

export interface HeadShape {
  /** Heads of keys and values. */
  readonly heads: number;
  /** How many heads of queries share each of them. */
  readonly group: number;
  readonly headSize: number;
}

export interface KeysAndValues {
  readonly keys: Value;
  readonly values: Value;
}

export const MASKED = -1e30;

/** Rows of scores are padded to a multiple of this, so that vector code sums a row alike whatever its length. */
export const ROW_ALIGNMENT = 16;

export function roundUp(count: number, step: number): number {
  return Math.ceil(count / step) * step;
}

export function rmsNorm(graph: Graph, input: Value, scale: Value, epsilon: number): Value {
  return graph.op('SimplifiedLayerNormalization', [input, scale], { epsilon, axis: -1 });
}

/** Declares one layer's part of a KeyCache as inputs. */
export function cacheInputs(graph: Graph, name: string, layer: number, { heads, headSize }: HeadShape): KeysAndValues {
  const shape = [`${name}-slots`, heads, 1, `${name}-width`, headSize];
  return {
    keys: graph.input(`${name}${2 * layer}`, 'float32', shape),
    values: graph.input(`${name}${2 * layer + 1}`, 'float32', shape),
  };
}

/** Returns one layer's new keys and values. The binding copies every output, so the cache itself is never one. */
export function cacheOutputs(graph: Graph, layer: number, { keys, values }: KeysAndValues): void {
  graph.output(`fresh${2 * layer}`, keys);
  graph.output(`fresh${2 * layer + 1}`, values);
}

/**
 * Attention for one new token of each sequence, reading the cache in place. `mask` is added to the scores. When the
 * token has its `own` key, that comes first, so that a cached position keeps its column however wide the cache is.
 */
export function attendToCache(
  graph: Graph,
  { heads, group, headSize }: HeadShape,
  queries: Value,
  cached: KeysAndValues,
  mask: Value,
  own?: KeysAndValues,
): Value {
  const byHead = (rows: Value, copies: number): Value =>
    graph.op('Reshape', [rows, graph.ints(-1, heads, copies, 1, headSize)]);
  const grouped = byHead(queries, group);
  const weigh = (scores: Value): Value => graph.op('Softmax', [graph.op('Add', [scores, mask])], { axis: -1 });
  const toRows = (mixed: Value): Value => graph.op('Reshape', [mixed, graph.ints(-1, heads * group * headSize)]);
  const cachedScores = scoresOf(graph, grouped, cached.keys);
  if (!own) return toRows(graph.op('MatMul', [weigh(cachedScores), cached.values]));

  const ownScores = scoresOf(graph, grouped, byHead(own.keys, 1));
  const shares = weigh(graph.op('Concat', [ownScores, cachedScores], { axis: 4 }));
  const columns = (from: number, to: number): Value =>
    graph.op('Slice', [shares, graph.ints(from), graph.ints(to), graph.ints(4)]);
  const fromOwn = graph.op('MatMul', [columns(0, 1), byHead(own.values, 1)]);
  return toRows(graph.op('Add', [fromOwn, graph.op('MatMul', [columns(1, 2 ** 31), cached.values])]));
}

/** Rows [tokens, heads × copies × size] as [1, heads, copies, tokens, size]. */
export function splitHeads(graph: Graph, rows: Value, { heads, headSize }: HeadShape, copies = 1): Value {
  const split = graph.op('Reshape', [rows, graph.ints(1, -1, heads, copies, headSize)]);
  return graph.op('Transpose', [split], { perm: [0, 2, 3, 1, 4] });
}

/** Attention for many tokens of one sequence, over keys and values that are already split into heads. */
export function attendWithin(graph: Graph, shape: HeadShape, queries: Value, seen: KeysAndValues, mask: Value): Value {
  const scores = scoresOf(graph, splitHeads(graph, queries, shape, shape.group), seen.keys);
  const shares = graph.op('Softmax', [graph.op('Add', [scores, mask])], { axis: -1 });
  const mixed = graph.op('Transpose', [graph.op('MatMul', [shares, seen.values])], { perm: [0, 3, 1, 2, 4] });
  return graph.op('Reshape', [mixed, graph.ints(-1, shape.heads * shape.group * shape.headSize)]);
}

function scoresOf(graph: Graph, queries: Value, keys: Value): Value {
  return graph.op('com.microsoft.FusedMatMul', [queries, keys], { transB: 1 });
}
