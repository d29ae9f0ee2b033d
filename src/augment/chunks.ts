import type { Span } from '../text/span.js';
import { tokenize } from '../text/tokens.js';
import { sentencesOfWords, spanOver } from './words.js';

const FEWEST_WORDS = 3;
/** Small translators leave out clauses of anything longer. */
const MOST_WORDS = 40;
const PROSE = /^[\p{Script=Latin}\d\p{P}$£€]+$/u;

export function isOnlyWords(text: string): boolean {
  return tokenize(text).every(({ kind }) => kind === 'word' || kind === 'number' || kind === 'punctuation');
}

/** Runs of plain words within a sentence. URLs, handles, hashtags, emoji, markup and line breaks are never sent. */
export function chunksOf(text: string): Span[] {
  const runs: Span[][] = [];
  for (const sentence of sentencesOfWords(text)) {
    runs.push([]);
    const wordsARun = Math.ceil(sentence.length / Math.ceil(sentence.length / MOST_WORDS));
    for (const word of sentence) {
      const written = text.slice(word.start, word.end);
      const plain = PROSE.test(written) && !/&#?\w+;/.test(written) && isOnlyWords(written);
      if (plain) runs.at(-1)!.push(word);
      if (!plain || runs.at(-1)!.length === wordsARun) runs.push([]);
    }
  }
  return runs.filter((run) => run.length >= FEWEST_WORDS).map(spanOver);
}
