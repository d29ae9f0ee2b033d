import { unwatched } from '#dist/base/work.js';
import { Chunker } from '#dist/neural/encoder/chunks.js';
import { ENCODER_TYPES } from '#dist/neural/encoder/families.js';
import { fetchModel } from '#dist/neural/hub.js';
import { cleanText } from '#dist/text/clean.js';

/**
 * Cleans a post and cuts it to the words that fit a model's window. The peers drop the rest of a long post and we read
 * it, so only this way do both work on the same tokens.
 */
export async function windowCutter(model: string, window: number): Promise<(text: string) => string> {
  const chunker = new Chunker(await fetchModel(model, ENCODER_TYPES, unwatched), window);
  return (text) => {
    const words = cleanText(text).split(/(?<=\S)(?= \S)/);
    let tokens = 0;
    const firstBeyond = words.findIndex((word) => {
      tokens += chunker.tokens(word).length;
      return tokens > chunker.room;
    });
    return words.slice(0, firstBeyond === -1 ? undefined : firstBeyond).join('');
  };
}
