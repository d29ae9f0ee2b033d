import { sentenceSpans } from '../text/sentences.js';
import type { Span } from '../text/span.js';
import { tagTokens } from '../text/tags.js';
import { type Token, tokenize } from '../text/tokens.js';

/** What each variant spelling stands for, such as `wanna` for `want to`. */
export type Spellings = ReadonlyMap<string, readonly string[]>;

/** A range of a passage's words: `from` is the first, and `to` is past the last. */
export interface Stretch {
  readonly from: number;
  readonly to: number;
}

/** Marks that join, quote or stress words. Patterns see through them, so `self-inflicted` is `self inflicted`. */
const TRANSPARENT = new Set('-‐‑"“”‘’\'*_/\u00ad\u200b\u200d\ufe0f');
const STRETCHED = /([a-z])\1\1+/g;
const NINE = 0x39;

let last: { text: string; tokens: readonly Token[]; sentences?: readonly Span[] } | undefined;

/** Several packs usually read one text in turn. */
function readingOf(text: string): NonNullable<typeof last> {
  if (last?.text !== text) last = { text, tokens: tokenize(text) };
  return last;
}

function isStretched(word: string): boolean {
  for (let index = 2; index < word.length; index++) {
    const code = word.charCodeAt(index);
    if (code === word.charCodeAt(index - 1) && code === word.charCodeAt(index - 2)) return true;
  }
  return false;
}

/** Splits a word such as `5km`, if the pack knows its unit. */
function numberAndUnit(word: string, vocabulary: ReadonlySet<string>): string[] | undefined {
  if (word.charCodeAt(0) > NINE || vocabulary.has(word)) return undefined;
  const [, number, unit] = /^(\d+)([a-z]+)$/.exec(word) ?? [];
  return unit && vocabulary.has(unit) ? [number!, unit] : undefined;
}

/** A text as patterns read it: a list of words and marks, each with the token that it came from. */
export class Passage {
  readonly words: string[] = [];
  readonly tokens: Token[] = [];
  readonly #tags = new Map<Token, string>();

  constructor(
    private readonly text: string,
    spellings: Spellings,
    vocabulary: ReadonlySet<string> = new Set(),
  ) {
    for (const token of readingOf(text).tokens) {
      let word = token.kind === 'hashtag' ? token.normal.slice(1) : token.normal;
      if (token.kind === 'punctuation') {
        if (TRANSPARENT.has(word)) continue;
      } else if (isStretched(word)) {
        const doubled = word.replace(STRETCHED, '$1$1');
        word = vocabulary.has(doubled) ? doubled : word.replace(STRETCHED, '$1');
      }
      const meant = spellings.get(word) ?? numberAndUnit(word, vocabulary);
      if (!meant) this.#add(word, token);
      else for (const part of meant) this.#add(part, token);
    }
  }

  #add(word: string, token: Token): void {
    this.words.push(word);
    this.tokens.push(token);
  }

  sentences(): Stretch[] {
    const reading = readingOf(this.text);
    reading.sentences ??= sentenceSpans(this.text);
    let to = 0;
    return reading.sentences.map(({ end }) => {
      const from = to;
      while (to < this.tokens.length && this.tokens[to]!.start < end) to++;
      return { from, to };
    });
  }

  /** True for punctuation and emoji, which end a clause. */
  isBreak(position: number): boolean {
    const { kind } = this.tokens[position]!;
    return kind === 'punctuation' || kind === 'emoji';
  }

  /** Tags a sentence only when a pattern asks about one of its words. */
  tagAt(position: number, sentence: Stretch): string {
    if (!this.#tags.has(this.tokens[position]!)) {
      const tokens = [...new Set(this.tokens.slice(sentence.from, sentence.to))];
      tagTokens(tokens).forEach(({ tag }, index) => void this.#tags.set(tokens[index]!, tag));
    }
    return this.#tags.get(this.tokens[position]!)!;
  }
}
