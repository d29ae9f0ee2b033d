import { tokenize } from '../text/tokens.js';

/** Stock phrases are shorter. Two texts that share this many words in a row did not do so by chance. */
const RUN_LENGTH = 10;

/** A hash of each run of words in a text, in order. Case, punctuation and apostrophes do not count. */
export function wordRuns(text: string): number[] {
  const words = tokenize(text)
    .filter(({ kind }) => kind !== 'punctuation' && kind !== 'emoji')
    .map(({ normal }) => hashOf(normal));
  const runs: number[] = [];
  for (let start = 0; start + RUN_LENGTH <= words.length; start++) {
    let [low, high] = [0, 0];
    for (let index = start; index < start + RUN_LENGTH; index++) {
      low = Math.imul(low ^ words[index]!, 0x9e3779b1) ^ (low >>> 15);
      high = Math.imul(high + words[index]!, 0x85ebca6b) ^ (high >>> 13);
    }
    runs.push((high >>> 11) * 2 ** 32 + (low >>> 0));
  }
  return runs;
}

/** FNV-1a. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash;
}
