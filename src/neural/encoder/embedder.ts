import { z } from 'zod';
import type { Work } from '../../base/work.js';
import { ELEMENT, type Value } from '../graph.js';
import { type ModelFiles, readModelJson } from '../hub.js';
import { openSession } from '../session.js';
import { pooledRows, TOKENS_IN_CACHE } from './batching.js';
import { readCheckpoint } from './checkpoint.js';
import { chunkerFor } from './chunks.js';
import { encode } from './encoder.js';
import { type Arithmetic, inferenceGraph } from './inference.js';
import { type Layout, rowStarts } from './layout.js';
import type { Operations } from './operations.js';

export type Embedder = (texts: readonly string[], work: Work) => Promise<Float32Array[]>;

const sentenceSettings = z.object({ max_seq_length: z.int().min(8).nullish() });
const poolingSettings = z.object({
  pooling_mode_cls_token: z.boolean().optional(),
  pooling_mode: z.unknown().optional(),
});

export async function openEmbedder(model: ModelFiles, arithmetic: Arithmetic, work: Work): Promise<Embedder> {
  const checkpoint = readCheckpoint(model);
  const trainedWindow = readModelJson(model, 'sentence_bert_config.json', sentenceSettings).max_seq_length;
  const pooling = readModelJson(model, '1_Pooling/config.json', poolingSettings);
  const chunker = chunkerFor(model, checkpoint, trainedWindow);

  const usesFirstToken = pooling.pooling_mode_cls_token || pooling.pooling_mode === 'cls';
  const graph = await inferenceGraph(checkpoint, chunker, arithmetic, (operations, layout) => {
    if (usesFirstToken) return encode(operations, layout, rowStarts(operations, layout));
    return rowMeans(operations, layout, encode(operations, layout));
  });
  const session = await openSession(graph, model, work, { intraOpNumThreads: 1 });

  return async (texts, work) => {
    const chunks = texts.map((text) => chunker.chunks(text));
    return (await pooledRows(session, chunks, TOKENS_IN_CACHE, work)).map(toUnitLength);
  };
}

/** As a product, because `ReduceMean` adds in an order that depends on the number of rows. */
function rowMeans(operations: Operations, { rowCount, rowLength }: Layout, tokens: Value): Value {
  const { graph } = operations;
  const share = graph.op('Reciprocal', [graph.op('Cast', [rowLength], { to: ELEMENT.float32 })]);
  const shares = graph.op('Expand', [share, operations.shape(rowCount, 1, rowLength)]);
  return operations.product(shares, operations.reshape(tokens, operations.shape(rowCount, rowLength, -1)));
}

function toUnitLength(vector: Float32Array): Float32Array {
  let squares = 0;
  for (let index = 0; index < vector.length; index++) squares += vector[index]! * vector[index]!;
  const factor = squares > 0 ? 1 / Math.sqrt(squares) : 0;
  for (let index = 0; index < vector.length; index++) vector[index]! *= factor;
  return vector;
}
