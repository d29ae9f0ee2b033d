import type { InferenceSession } from 'onnxruntime-node';
import { z } from 'zod';
import { Failure } from '../../base/errors.js';
import type { Work } from '../../base/work.js';
import { type ModelFiles, readModelJson } from '../hub.js';
import { openSessionInMemory } from '../session.js';
import { pooledRows, TOKENS_IN_CACHE } from './batching.js';
import { readCheckpoint } from './checkpoint.js';
import { chunkerFor } from './chunks.js';
import type { Device } from './device.js';
import { gpuOptions, TOKENS_ON_GPU } from './gpu.js';
import { gridLogits } from './heads.js';
import { type Arithmetic, inferenceGraph } from './inference.js';
import { fitsOneFile, portableGraph } from './portable.js';

/** Logits for each text, averaged over the chunks of a long one. */
export type Scorer = (texts: readonly string[], work: Work) => Promise<Float32Array[]>;

/** When the two highest logits are closer than this, 8-bit rounding might have swapped them, so floats decide. */
const CLOSE_CALL = 0.2;

const tokenizerSettings = z.object({ model_max_length: z.number().min(8).nullish() });

/** Opens a fine-tuned model. Its weights come from posts, so nothing made from them goes to the shared cache. */
export async function openScorer(model: ModelFiles, device: Device): Promise<Scorer> {
  const checkpoint = readCheckpoint(model);
  const trainedWindow = readModelJson(model, 'tokenizer_config.json', tokenizerSettings).model_max_length;
  const chunker = chunkerFor(model, checkpoint, trainedWindow);
  const open = async (arithmetic: Arithmetic, options: InferenceSession.SessionOptions): Promise<InferenceSession> =>
    openSessionInMemory(await inferenceGraph(checkpoint, chunker, arithmetic, gridLogits), options);
  const chunksOf = (text: string): Int32Array[] => chunker.chunks(text);
  const isTooLargeInFloats = !fitsOneFile(portableGraph(checkpoint));
  if (device === 'gpu') {
    if (isTooLargeInFloats)
      throw new Failure('A model of over 2 GB cannot predict on the GPU. Leave out --device gpu.');
    const session = await open('float32', await gpuOptions());
    return (texts, work) => pooledRows(session, texts.map(chunksOf), TOKENS_ON_GPU, work);
  }

  const fast = await open('int8', { intraOpNumThreads: 1 });
  let exact: Promise<InferenceSession> | undefined;
  return async (texts, work) => {
    const chunks = texts.map(chunksOf);
    const logits = await pooledRows(fast, chunks, TOKENS_IN_CACHE, work);
    for (const [text, row] of logits.entries()) {
      const [first, second] = row.toSorted().reverse();
      if (first! - second! >= CLOSE_CALL || isTooLargeInFloats) continue;
      exact ??= open('float32', { intraOpNumThreads: 1 });
      // Each goes alone, because a float product rounds differently for different numbers of rows.
      logits[text] = (await pooledRows(await exact, [chunks[text]!], TOKENS_IN_CACHE, work))[0]!;
    }
    return logits;
  };
}
