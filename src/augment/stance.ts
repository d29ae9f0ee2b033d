import { type Token, tokenize } from '../text/tokens.js';
import { NEGATIONS, wordSet } from './words.js';

/** The words that point at each party to a sentence. */
export const SPEAKERS: readonly ReadonlySet<string>[] = [
  'i im ive id ill me my mine myself',
  'we weve us our ours ourselves',
  'you youre youve youd youll your yours yourself yourselves u ur',
  'he hes hed him his himself',
  'she shes her hers herself',
  'they theyre theyve theyd theyll them their theirs themselves',
].map(wordSet);

function stanceOf(tokens: readonly Token[]): string {
  const negations = tokens.filter((token) => NEGATIONS.has(token.normal)).length;
  const parties = tokens.map((token) => SPEAKERS.findIndex((words) => words.has(token.normal)));
  return [negations, ...new Set(parties.filter((party) => party >= 0))].join();
}

/** Whether a rewording has as many negations, and brings in the same parties in the same order. */
export function keepsStance(before: string, after: string): boolean {
  return stanceOf(tokenize(before)) === stanceOf(tokenize(after));
}
