import type { Work } from '../../base/work.js';
import { fetchModel } from '../hub.js';
import { ENCODER_TYPES } from './families.js';
import { acrossCores } from './pool.js';

export const DEFAULT_EMBEDDING_MODEL = 'sentence-transformers/all-MiniLM-L6-v2';

/** A unit vector for each text, pooled over the chunks of a long one. No vector depends on the other texts. */
export async function embed(name: string, texts: readonly string[], work: Work): Promise<Float32Array[]> {
  const model = await fetchModel(name, ENCODER_TYPES, work);
  return acrossCores(
    texts,
    {
      task: 'Embedding',
      textOf: (text) => text,
      run: (host, slice) => host.call('embed', { model, texts: slice }, work),
    },
    work,
  );
}
