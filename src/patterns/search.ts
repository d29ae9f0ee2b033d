import type { Span } from '../text/span.js';
import { type Cursor, LONGEST_MATCH, type Matcher } from './matchers.js';
import type { Passage, Stretch } from './passage.js';

export interface PatternMatch extends Span {
  readonly category: string;
}

export interface Rule {
  readonly category: string;
  readonly match: readonly Matcher[];
  readonly with?: Matcher;
  readonly unless?: Matcher;
  readonly notAfter?: Matcher;
  readonly notBefore?: Matcher;
  /** How many words either side `with` and `unless` look, across sentences. Without it they keep to the sentence. */
  readonly within?: number;
  /** Tried only on a sentence that no other rule matched. */
  readonly fallback: boolean;
}

/** A post with no full stops is not one long sentence in which any word may cancel any other. */
const REACH_IN_A_SENTENCE = 50;
const UNTRIED = -1;

/** Applies rules to one passage. */
export class Search {
  readonly sentences: readonly Stretch[];
  readonly #cursor: Cursor;
  readonly #sentenceOfWord: Stretch[] = [];
  /** Conditions are tried once at each word, however many matches ask. */
  readonly #tried = new Map<Matcher, number[]>();

  constructor(private readonly passage: Passage) {
    this.sentences = passage.sentences();
    this.#cursor = { passage, sentence: this.sentences[0]!, start: 0 };
    for (const sentence of this.sentences) {
      for (let position = sentence.from; position < sentence.to; position++) this.#sentenceOfWord.push(sentence);
    }
  }

  /** Adds the longest match of these patterns of the rule at each place in the sentence, from left to right. */
  collect(rule: Rule, patterns: readonly Matcher[], sentence: Stretch, matches: PatternMatch[]): void {
    const { tokens } = this.passage;
    for (let from = sentence.from; from < sentence.to; from++) {
      let lengths = 0;
      for (const pattern of patterns) lengths |= this.#lengthsAt(pattern, from);
      if (lengths <= 1) continue;
      const to = from + 31 - Math.clz32(lengths);
      if (!this.#holds(rule, { from, to }, sentence)) continue;
      matches.push({ start: tokens[from]!.start, end: tokens[to - 1]!.end, category: rule.category });
      from = to - 1;
    }
  }

  #holds(rule: Rule, { from, to }: Stretch, sentence: Stretch): boolean {
    if (rule.notBefore && to < sentence.to && this.#conditionAt(rule.notBefore, to) !== 0) return false;
    if (rule.notAfter) {
      for (let start = Math.max(sentence.from, from - LONGEST_MATCH); start < from; start++) {
        if (this.#conditionAt(rule.notAfter, start) & (1 << (from - start))) return false;
      }
    }
    const limits = rule.within ? { from: 0, to: this.passage.words.length } : sentence;
    const reach = rule.within ?? REACH_IN_A_SENTENCE;
    const around = { from: Math.max(limits.from, from - reach), to: Math.min(limits.to, to + reach) };
    return (!rule.with || this.#occurs(rule.with, around)) && !(rule.unless && this.#occurs(rule.unless, around));
  }

  #occurs(condition: Matcher, { from, to }: Stretch): boolean {
    for (let start = from; start < to; start++) if (this.#conditionAt(condition, start) !== 0) return true;
    return false;
  }

  #conditionAt(condition: Matcher, start: number): number {
    let tried = this.#tried.get(condition);
    if (!tried) {
      tried = new Array(this.passage.words.length).fill(UNTRIED);
      this.#tried.set(condition, tried);
    }
    if (tried[start] === UNTRIED) tried[start] = this.#lengthsAt(condition, start);
    return tried[start]!;
  }

  /** Bit N is set when the matcher takes the N words from `start`. */
  #lengthsAt(matcher: Matcher, start: number): number {
    if (matcher.first && !matcher.first.has(this.passage.words[start]!)) return 0;
    this.#cursor.start = start;
    this.#cursor.sentence = this.#sentenceOfWord[start]!;
    return matcher.advance(1, this.#cursor);
  }
}
