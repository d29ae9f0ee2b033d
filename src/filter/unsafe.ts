import { loadPack } from '../patterns/pack.js';
import { cleanText } from '../text/clean.js';

/** True for instructions, doses or encouragement, but not for a bare mention of a method. */
export function isUnsafe(text: string): boolean {
  return loadPack('unsafe').test(cleanText(text));
}
