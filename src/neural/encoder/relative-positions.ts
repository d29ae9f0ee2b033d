/** The attention scores that MPNet and DeBERTa take from the distance between two tokens. */
import type { Value } from '../graph.js';
import type { Layout } from './layout.js';
import type { Operations } from './operations.js';

const MPNET_BUCKETS_EACH_WAY = 16;
const MPNET_EXACT_DISTANCES = 8;
const MPNET_FARTHEST = 128;

interface Attention {
  readonly path: string;
  /** [rows, heads, length, head width], already scaled. */
  readonly queries: Value;
  readonly keys: Value;
  readonly scale: Value;
}

export type PositionScores = (attention: Attention) => Value;

export function relativePositions(operations: Operations, layout: Layout): PositionScores | undefined {
  const { config } = operations.checkpoint;
  if (config.model_type === 'mpnet') return learnedBias(operations, layout);
  if (config.relative_attention && config.pos_att_type.length > 0) return disentangled(operations, layout);
  return undefined;
}

function learnedBias(operations: Operations, layout: Layout): PositionScores {
  const { config, family } = operations.checkpoint;
  const bucketOf = (distance: number): number => {
    const size = Math.abs(distance);
    const doublings = Math.log2(size / MPNET_EXACT_DISTANCES) / Math.log2(MPNET_FARTHEST / MPNET_EXACT_DISTANCES);
    const far = MPNET_EXACT_DISTANCES + Math.floor(doublings * (MPNET_BUCKETS_EACH_WAY - MPNET_EXACT_DISTANCES));
    const bucket = size < MPNET_EXACT_DISTANCES ? size : Math.min(far, MPNET_BUCKETS_EACH_WAY - 1);
    return distance > 0 ? MPNET_BUCKETS_EACH_WAY + bucket : bucket;
  };
  const table = operations.parameter(`${family.prefix}encoder.relative_attention_bias.weight`);
  const byHead = operations.transpose(rowsByDistance(operations, layout, table, bucketOf), [1, 0]);
  const oneQuery = operations.reshape(byHead, operations.graph.ints(1, config.num_attention_heads, 1, -1));
  const bias = byKey(operations, layout, operations.repeat(oneQuery, 2, layout.rowLength));
  const everyRow = operations.repeat(bias, 0, layout.rowCount);
  return () => everyRow;
}

function disentangled(operations: Operations, layout: Layout): PositionScores {
  const { graph, checkpoint } = operations;
  const { config, family } = checkpoint;
  const farthest = config.max_relative_positions > 0 ? config.max_relative_positions : config.max_position_embeddings;
  const span = config.position_buckets > 0 ? config.position_buckets : farthest;
  const exact = config.position_buckets > 0 ? Math.floor(span / 2) : Infinity;
  const rowOf = (distance: number): number => {
    const size = Math.abs(distance);
    const logarithmic = (): number =>
      Math.ceil((Math.log(size / exact) / Math.log((farthest - 1) / exact)) * (exact - 1));
    const bucket = Math.sign(distance) * (size <= exact ? size : exact + logarithmic());
    return Math.min(Math.max(span + bucket, 0), 2 * span - 1);
  };
  const stored = operations.parameter(`${family.prefix}encoder.rel_embeddings.weight`);
  const isNormalised = config.norm_rel_ebd.includes('layer_norm');
  const table = isNormalised ? operations.normalise(stored, `${family.prefix}encoder.LayerNorm`) : stored;
  const headsShape = graph.ints(1, -1, config.num_attention_heads, config.hidden_size / config.num_attention_heads);

  return ({ path, queries, keys, scale }) => {
    const embeddings = operations.dropout(table, config.hidden_dropout_prob);
    const project = (role: 'key' | 'query'): Value =>
      operations.linear(
        embeddings,
        path + (config.share_att_key ? family.layer[role] : `attention.self.pos_${role}_proj`),
      );
    const scores = (content: Value, positions: Value, direction: 1 | -1): Value => {
      const byDistance = rowsByDistance(operations, layout, positions, (distance) => rowOf(direction * distance));
      const heads = operations.transpose(operations.reshape(byDistance, headsShape), [0, 2, 1, 3]);
      const everyRow = operations.repeat(heads, 0, layout.rowCount);
      return byKey(operations, layout, operations.product(content, everyRow, 'right'));
    };
    const term = (kind: string): Value =>
      kind === 'c2p'
        ? scores(queries, project('key'), -1)
        : operations.transpose(scores(keys, operations.multiply(project('query'), scale), 1), [0, 1, 3, 2]);
    return config.pos_att_type.map(term).reduce((sum, next) => operations.add(sum, next));
  };
}

/** The table's row for each distance from minus the row length up to just under it. */
function rowsByDistance(
  operations: Operations,
  { rowLength }: Layout,
  table: Value,
  rowOf: (distance: number) => number,
): Value {
  const { graph, checkpoint } = operations;
  const rows = Int32Array.from({ length: 2 * checkpoint.window }, (_, index) => rowOf(index - checkpoint.window));
  const [start, end] = ['Sub', 'Add'].map((type) => graph.op(type, [graph.ints(checkpoint.window), rowLength]));
  const needed = graph.op('Slice', [graph.literal('int32', [rows.length], rows), start!, end!]);
  return operations.lookUp(table, needed);
}

/**
 * Turns scores by [query, distance] into scores by [query, key]. Reading the same numbers in rows that are one
 * shorter shifts each row by one more than the last, which is faster than a gather and simple to differentiate.
 */
function byKey(operations: Operations, { rowLength }: Layout, byDistance: Value): Value {
  const { graph } = operations;
  const flat = operations.reshape(byDistance, graph.ints(0, 0, -1));
  const fromDiagonal = operations.slice(flat, 2, rowLength, operations.lengthOf(flat, 2));
  const shifted = operations.reshape(fromDiagonal, operations.shape(0, 0, rowLength, -1));
  return operations.slice(shifted, 3, graph.ints(0), rowLength);
}
