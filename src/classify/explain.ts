import { batches } from '../base/collections.js';
import type { Work } from '../base/work.js';
import { labelsOf } from '../corpus/scheme.js';
import { cleanText } from '../text/clean.js';
import { type Token, tokenize } from '../text/tokens.js';
import type { Classifier } from './learner.js';

export interface WordEffect {
  readonly word: string;
  /** How far the log-odds of the label fall when the word is taken out of the text. */
  readonly effect: number;
}

const MOST_WORDS_TRIED = 48;
const MOST_WORDS_SHOWN = 8;
const STRETCHES = 12;
const STRETCHES_KEPT = 3;
const SMALLEST_PROBABILITY = 1e-9;

/** The words that did most for a label, found by leaving each out in turn. It works for any classifier. */
export async function explain(classifier: Classifier, post: string, label: string, work: Work): Promise<WordEffect[]> {
  const text = cleanText(post);
  const column = labelsOf(classifier.scheme).indexOf(label);
  const oddsOf = async (texts: readonly string[]): Promise<number[]> =>
    (await classifier.probabilities(texts, work)).map((row) => logOdds(row[column]!));
  const whole = (await oddsOf([text]))[0]!;
  const ranked = async (parts: readonly Token[][]): Promise<{ tokens: Token[]; effect: number }[]> =>
    (await oddsOf(parts.map((tokens) => without(text, tokens))))
      .map((odds, part) => ({ tokens: parts[part]!, effect: whole - odds }))
      .sort((first, second) => second.effect - first.effect);

  const words = tokenize(text).filter(({ kind }) => kind !== 'punctuation');
  let suspects = words;
  // Trying every word of a long post would take time that grows with its length squared, so narrow down by stretches.
  while (suspects.length > MOST_WORDS_TRIED) {
    const stretches = await ranked([...batches(suspects, Math.ceil(suspects.length / STRETCHES))]);
    const kept = Math.max(STRETCHES_KEPT, Math.floor((STRETCHES * MOST_WORDS_TRIED) / suspects.length));
    suspects = stretches
      .slice(0, Math.min(kept, stretches.length - 1))
      .flatMap(({ tokens }) => tokens)
      .sort((first, second) => first.start - second.start);
  }
  const distinct = [...new Set(suspects.map(({ normal }) => normal))];
  return (await ranked(distinct.map((word) => words.filter(({ normal }) => normal === word))))
    .filter(({ effect }) => effect > 0)
    .slice(0, MOST_WORDS_SHOWN)
    .map(({ tokens, effect }) => ({ word: tokens[0]!.text, effect }));
}

function logOdds(probability: number): number {
  return Math.log((probability + SMALLEST_PROBABILITY) / (1 - probability + SMALLEST_PROBABILITY));
}

function without(text: string, tokens: readonly Token[]): string {
  const kept = tokens.map(({ start }, index) => text.slice(tokens[index - 1]?.end ?? 0, start));
  return kept.join('') + text.slice(tokens.at(-1)!.end);
}
