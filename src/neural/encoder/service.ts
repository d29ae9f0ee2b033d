/** What the encoder's child processes do. See pool.ts. */
import type { Work } from '../../base/work.js';
import type { ModelFiles } from '../hub.js';
import { openEmbedder } from './embedder.js';

export async function embed(
  { model, texts }: { model: ModelFiles; texts: readonly string[] },
  work: Work,
): Promise<Float32Array[]> {
  return (await opened('embed', model, () => openEmbedder(model, 'int8', work)))(texts, work);
}

const models = new Map<string, Promise<unknown>>();
function opened<Opened>(use: string, model: ModelFiles, open: () => Promise<Opened>): Promise<Opened> {
  const key = JSON.stringify([use, model]);
  if (!models.has(key)) models.set(key, open());
  return models.get(key) as Promise<Opened>;
}
