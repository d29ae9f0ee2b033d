import { type InferenceSession, Tensor } from 'onnxruntime-node';
import { batches, range } from '../../base/collections.js';
import { breathe, type Work } from '../../base/work.js';
import { meanOverChunks } from './chunks.js';

/** Enough rows for matrix products to run at full speed, and few enough to stay in a core's cache. */
export const TOKENS_IN_CACHE = 256;

export interface Batch {
  /** Which of the sequences it holds. */
  readonly members: readonly number[];
  /** [members, length] */
  readonly ids: Tensor;
}

/** Puts together only sequences of one length. With no padding and no mask, none can affect another. */
export function* equalLengthBatches(sequences: readonly Int32Array[], mostTokens: number): Generator<Batch> {
  for (const [length, group] of Map.groupBy(range(sequences.length), (index) => sequences[index]!.length)) {
    for (const members of batches(group, Math.max(1, Math.floor(mostTokens / length)))) {
      const ids = new Int32Array(members.length * length);
      for (const [row, index] of members.entries()) ids.set(sequences[index]!, row * length);
      yield { members, ids: new Tensor(ids, [members.length, length]) };
    }
  }
}

/** Runs a graph from `ids` to `rows`, one a sequence, and gives each text the mean over its chunks. */
export async function pooledRows(
  session: InferenceSession,
  texts: readonly (readonly Int32Array[])[],
  mostTokens: number,
  work: Work,
): Promise<Float32Array[]> {
  const rows: Float32Array[] = [];
  for (const { members, ids } of equalLengthBatches(texts.flat(), mostTokens)) {
    await breathe(work);
    const values = (await session.run({ ids })).rows!.data as Float32Array;
    const width = values.length / members.length;
    for (const [row, index] of members.entries()) rows[index] = values.subarray(row * width, (row + 1) * width);
  }
  return meanOverChunks(texts, rows);
}
