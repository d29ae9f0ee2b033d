import { loadPack } from '../patterns/pack.js';
import { cleanText } from '../text/clean.js';
import { isNonEnglish } from '../text/language.js';

export type NotAssessed = 'empty' | 'not-english';

/** Why no classifier should judge this text, or null. Ideation in English is judged whatever surrounds it. */
export async function whyNotAssessed(text: string): Promise<NotAssessed | null> {
  const cleaned = cleanText(text);
  if (!/\S/.test(cleaned)) return 'empty';
  return (await isNonEnglish(cleaned)) && !loadPack('ideation').test(cleaned) ? 'not-english' : null;
}
