import { z } from 'zod';
import type { Work } from '../../base/work.js';
import { type ModelFiles, readModelJson } from '../hub.js';
import { openSessionInMemory } from '../session.js';
import { pooledRows, TOKENS_IN_CACHE } from './batching.js';
import { readCheckpoint } from './checkpoint.js';
import { Chunker } from './chunks.js';
import type { Device } from './device.js';
import { gpuOptions, TOKENS_ON_GPU } from './gpu.js';
import { gridLogits } from './heads.js';
import { inferenceGraph } from './inference.js';

/** Logits for each text, averaged over the chunks of a long one. */
export type Scorer = (texts: readonly string[], work: Work) => Promise<Float32Array[]>;

const tokenizerSettings = z.object({ model_max_length: z.number().min(8).nullish() });

/** Opens a fine-tuned model. Its weights come from posts, so nothing made from them goes to the shared cache. */
export async function openScorer(model: ModelFiles, device: Device): Promise<Scorer> {
  const checkpoint = readCheckpoint(model);
  const trainedWindow = readModelJson(model, 'tokenizer_config.json', tokenizerSettings).model_max_length;
  const chunker = new Chunker(model, Math.min(checkpoint.window, trainedWindow ?? Infinity));
  const onGpu = device === 'gpu';
  const graph = await inferenceGraph(checkpoint, chunker, onGpu ? 'float32' : 'int8', gridLogits);
  const session = await openSessionInMemory(graph, onGpu ? await gpuOptions() : { intraOpNumThreads: 1 });
  return (texts, work) => {
    const chunks = texts.map((text) => chunker.chunks(text));
    return pooledRows(session, chunks, onGpu ? TOKENS_ON_GPU : TOKENS_IN_CACHE, work);
  };
}
