import anyAscii from 'any-ascii';
import { remembering } from '../../base/memo.js';
import { Pack } from '../../patterns/pack.js';
import type { PackFile } from '../../patterns/pack-file.js';
import { cleanText } from '../../text/clean.js';
import { tagTokens } from '../../text/tags.js';
import { type Token, tokenize } from '../../text/tokens.js';
import { ABSENT } from '../svm/pair-table.js';
import { FIRST_CHARACTER_GROUP, FIRST_LEMMA_CHARACTER_GROUP, FIRST_LEMMA_GROUP } from './groups.js';
import { measure, type Traits, traitsOf } from './measures.js';
import type { Vocabulary } from './vocabulary.js';

/** All that can be read from a post before anything is fitted. */
export interface Post {
  /** The distinct n-grams, of all groups. */
  readonly ngrams: Int32Array;
  readonly lemmas: Int32Array;
  readonly measures: readonly number[];
}

interface Spelling {
  readonly traits: Traits;
  readonly word: number;
  readonly lemma: number;
  /** The word, the lemma, and the lemma's runs of characters. */
  readonly ngrams: readonly number[];
}

const MOST_SPELLINGS_KEPT = 100_000;
const CONTENT_TAGS = new Set(['NOUN', 'VERB', 'ADJ', 'ADV']);
/** Gives the tagger a word before the token, since it takes a first word's capital for the start of a sentence. */
const [LEAD_IN] = tokenize(',');

function transliterate(text: string): string {
  return (
    anyAscii(text)
      .toLowerCase()
      .replace(/[^!-~]/g, '') || '?'
  );
}

/** Reads posts. Each spelling is tagged and lemmatised once, out of context, which is what makes it fast. */
export class Reader {
  /** The lemmas that have been met as a noun, verb, adjective or adverb. */
  readonly contentLemmas = new Set<number>();
  readonly #spellingOf = remembering(
    (token: Token) => this.#analyse(token),
    ({ text }) => text,
    MOST_SPELLINGS_KEPT,
  );
  /** The runs of characters in each stretch between spaces, with its punctuation, which tells how its writer types. */
  readonly #runsIn = remembering(
    (stretch: string) => this.#characterRuns(transliterate(stretch), FIRST_CHARACTER_GROUP),
    String,
    MOST_SPELLINGS_KEPT,
  );
  /** For each n-gram, the last post that had it. */
  #lastSeenIn = new Int32Array(0);
  #postsRead = 0;
  #noted = new Int32Array(0);
  #notedCount = 0;

  readonly #pack?: Pack;

  constructor(
    readonly vocabulary: Vocabulary,
    readonly patterns: PackFile | null = null,
  ) {
    if (patterns) this.#pack = new Pack('saved', patterns);
  }

  read(raw: string): Post {
    const text = cleanText(raw);
    const spellings = tokenize(text).map(this.#spellingOf);
    const stretches = (text.match(/\S+/g) ?? []).map(this.#runsIn);
    this.#startPost(spellings.length);
    for (const { ngrams } of spellings) this.#noteAll(ngrams);
    for (const ngrams of stretches) this.#noteAll(ngrams);
    const words = spellings.map(({ word }) => word);
    const lemmas = spellings.map(({ lemma }) => lemma);
    this.#noteSequences(words, 0);
    this.#noteSequences(lemmas, FIRST_LEMMA_GROUP);
    const traits = spellings.map((spelling) => spelling.traits);
    return {
      ngrams: this.#noted.slice(0, this.#notedCount),
      lemmas: new Int32Array(lemmas),
      measures: measure(text, traits, this.#pack?.match(text).length ?? 0),
    };
  }

  #startPost(tokenCount: number): void {
    const needed = this.vocabulary.ngramCount + 4 * tokenCount + 2;
    if (this.#lastSeenIn.length < needed) {
      this.#lastSeenIn = new Int32Array(2 * needed);
      this.#noted = new Int32Array(2 * needed);
    }
    this.#lastSeenIn[ABSENT] = ++this.#postsRead;
    this.#notedCount = 0;
  }

  #note(ngram: number): void {
    this.#noted[this.#notedCount] = ngram;
    // No branch: it counts only if an earlier post was the last to have it.
    this.#notedCount += (this.#lastSeenIn[ngram]! - this.#postsRead) >>> 31;
    this.#lastSeenIn[ngram] = this.#postsRead;
  }

  #noteAll(ngrams: readonly number[]): void {
    for (let at = 0; at < ngrams.length; at++) this.#note(ngrams[at]!);
  }

  #noteSequences(ids: readonly number[], unigramGroup: number): void {
    for (let at = 0; at + 1 < ids.length; at++) {
      if (ids[at] === ABSENT || ids[at + 1] === ABSENT) continue;
      this.#note(this.vocabulary.wordNgram(unigramGroup + 1, ids[at]!, ids[at + 1]));
      if (at + 2 === ids.length || ids[at + 2] === ABSENT) continue;
      this.#note(this.vocabulary.wordNgram(unigramGroup + 2, ids[at]!, ids[at + 1], ids[at + 2]));
    }
  }

  #analyse(token: Token): Spelling {
    const { vocabulary } = this;
    const tagged = tagTokens([LEAD_IN!, token])[1]!;
    const isAddress = token.kind === 'url' || token.kind === 'email' || token.kind === 'handle';
    const [word, lemma] = [token.normal, tagged.lemma].map((form) =>
      isAddress ? `<${token.kind}>` : transliterate(form),
    );
    const ids = [vocabulary.word(word!), vocabulary.word(lemma!)] as const;
    const unigrams = ids.map((id, at) => (id === ABSENT ? ABSENT : vocabulary.wordNgram(at * FIRST_LEMMA_GROUP, id)));
    const spelling = {
      traits: traitsOf(token.text, word!, lemma!, tagged.tag),
      word: ids[0],
      lemma: ids[1],
      ngrams: [
        ...unigrams.filter((ngram) => ngram !== ABSENT),
        ...this.#characterRuns(lemma!, FIRST_LEMMA_CHARACTER_GROUP),
      ],
    };
    if (CONTENT_TAGS.has(tagged.tag)) this.contentLemmas.add(spelling.lemma);
    return spelling;
  }

  #characterRuns(form: string, firstGroup: number): number[] {
    const ngrams: number[] = [];
    const padded = ` ${form} `;
    for (let length = 2; length <= 4; length++) {
      for (let start = 0; start + length <= padded.length; start++) {
        const ngram = this.vocabulary.characterNgram(firstGroup + length - 2, padded, start, length);
        if (ngram !== ABSENT) ngrams.push(ngram);
      }
    }
    return ngrams;
  }
}
