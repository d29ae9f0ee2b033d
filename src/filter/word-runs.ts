import { tokenize } from '../text/tokens.js';

/** A hash of each run of `length` words in a text, in order. Case, punctuation and apostrophes do not count. */
export function wordRuns(text: string, length: number): number[] {
  const words = tokenize(text)
    .filter(({ kind }) => kind !== 'punctuation' && kind !== 'emoji')
    .map(({ normal }) => hashOf(normal));
  const runs: number[] = [];
  for (let start = 0; start + length <= words.length; start++) {
    let [low, high] = [0, 0];
    for (let index = start; index < start + length; index++) {
      low = Math.imul(low ^ words[index]!, 0x9e3779b1) ^ (low >>> 15);
      high = Math.imul(high + words[index]!, 0x85ebca6b) ^ (high >>> 13);
    }
    runs.push((high >>> 11) * 2 ** 32 + (low >>> 0));
  }
  return runs;
}

function hashOf(word: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < word.length; index++) hash = Math.imul(hash ^ word.charCodeAt(index), 0x01000193);
  return hash;
}
