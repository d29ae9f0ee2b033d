import { createRequire } from 'node:module';
import type { ItsFunction, WinkMethods } from 'wink-nlp';
import type { Token } from './tokens.js';

/** The Universal Dependencies parts of speech. */
export const TAGS = 'ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X'.split(' ');

export interface TaggedToken extends Token {
  /** One of `TAGS`. A contraction has the tag and lemma of its first part. */
  readonly tag: string;
  readonly lemma: string;
}

interface Tagger {
  readonly wink: WinkMethods;
  /** For each word of wink's lexicon, how many tokens it makes of it; 0 until that is needed. */
  readonly lexicon: Map<string, number>;
}

let tagger: Tagger | undefined;

/** One instance a process, made on first use: it is slow to load, and many instances crash. */
function loadTagger(): Tagger {
  const require = createRequire(import.meta.url);
  const core = require('wink-eng-lite-web-model/dist/languages/cur/models/eng-core-web-model.json');
  const words: string[] = core.features.lexeme.list.filter((word: string) =>
    /^(?:[a-z]+(?:'[a-z]+)?|[.,;:!?()"-])$/i.test(word),
  );
  return {
    wink: require('wink-nlp')(require('wink-eng-lite-web-model'), ['pos']),
    lexicon: new Map(words.map((word) => [word, 0])),
  };
}

const STAND_INS_BY_SHAPE: readonly (readonly [RegExp, string])[] = [
  [/^\p{Lu}/u, 'London'],
  [/ing$/, 'eating'],
  [/ed$/, 'arrived'],
  [/ly$/, 'quickly'],
  [/(?:ous|ful|less|able|ish|ive)$/, 'famous'],
  [/s$/, 'ideas'],
];

function standInFor({ kind, text }: Token): string {
  if (kind === 'number') return 'two';
  if (kind === 'punctuation' || kind === 'emoji') return ',';
  return STAND_INS_BY_SHAPE.find(([shape]) => shape.test(text))?.[1] ?? 'idea';
}

/**
 * Adds parts of speech and lemmas. wink learns each new word that it meets, which changes how it reads later texts
 * and grows without limit, so it is shown only words of its own lexicon: any other gets a stand-in of the same shape.
 */
export function tagTokens(tokens: readonly Token[]): TaggedToken[] {
  tagger ??= loadTagger();
  const { wink, lexicon } = tagger;
  const known = tokens.map((token, index) => {
    const written = token.text.replaceAll('’', "'");
    const mayBeName = index > 0 && /^\p{Lu}\p{Ll}/u.test(written);
    return (mayBeName ? [written] : [written, written.toLowerCase()]).find((form) => lexicon.has(form));
  });
  const shown = tokens.map((token, index) => known[index] ?? standInFor(token));
  const read = wink.readDoc(shown.join(' ')).tokens();
  const tags = read.out(wink.its.pos);
  const lemmas = read.out(wink.its.lemma as ItsFunction<string>) as string[];
  let position = 0;
  return tokens.map((token, index) => {
    const word = shown[index]!;
    const first = position;
    if (!lexicon.get(word)) lexicon.set(word, wink.readDoc(word).tokens().length());
    position += lexicon.get(word)!;
    const tag = token.kind === 'word' ? tags[first]! : (TAG_OF_KIND[token.kind] ?? 'X');
    return { ...token, tag, lemma: known[index] ? lemmas[first]!.toLowerCase() : token.normal };
  });
}

const TAG_OF_KIND: Partial<Record<Token['kind'], string>> = { number: 'NUM', punctuation: 'PUNCT', emoji: 'SYM' };
