/** What the encoder's child processes do. See pool.ts. */
import type { Work } from '../../base/work.js';
import type { ModelFiles } from '../hub.js';
import type { Device } from './device.js';
import { openEmbedder } from './embedder.js';
import type { Guess, MaskedText } from './masked-words.js';
import { openScorer } from './scorer.js';
import { openWordGuesser } from './word-guesser.js';

/** A committee of four and an embedder. */
const MOST_OPEN_MODELS = 5;

interface Request<Text> {
  readonly model: ModelFiles;
  readonly texts: readonly Text[];
}

const openModels = new Map<string, unknown>();
let lastOpening: Promise<unknown> = Promise.resolve();

export async function embed({ model, texts }: Request<string>, work: Work): Promise<Float32Array[]> {
  return (await opened(['embed', model], () => openEmbedder(model, 'int8', work)))(texts, work);
}

export async function guessWords(
  { model, texts, count }: Request<MaskedText> & { count: number },
  work: Work,
): Promise<Guess[][]> {
  return (await opened(['guess', model], () => openWordGuesser(model, 'int8', work)))(texts, count, work);
}

export async function score(
  { model, texts, device }: Request<string> & { device: Device },
  work: Work,
): Promise<Float32Array[]> {
  return (await opened(['score', model, device], () => openScorer(model, device)))(texts, work);
}

/** Keeps the models used last. They open one at a time, so that a cancelled call cannot fail another. */
function opened<Model>(identity: readonly unknown[], open: () => Promise<Model>): Promise<Model> {
  const key = JSON.stringify(identity);
  const opening = lastOpening.then(async () => {
    const model = (openModels.get(key) as Model | undefined) ?? (await open());
    openModels.delete(key);
    openModels.set(key, model);
    if (openModels.size > MOST_OPEN_MODELS) openModels.delete(openModels.keys().next().value!);
    return model;
  });
  lastOpening = opening.catch(() => {});
  return opening;
}
