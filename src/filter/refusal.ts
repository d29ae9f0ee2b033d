import { loadPack } from '../patterns/pack.js';
import { cleanText } from '../text/clean.js';

/** A soft refusal is a helpline reply or a disclaimer, in place of the post or added to it. */
export type Refusal = 'refused' | 'soft-refused';

export function refusalIn(text: string): Refusal | null {
  const matches = loadPack('refusal').match(cleanText(text));
  if (matches.length === 0) return null;
  return matches.some(({ category }) => category === 'refused') ? 'refused' : 'soft-refused';
}
