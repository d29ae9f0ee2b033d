import anyAscii from 'any-ascii';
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
  /** The n-grams that lie within the token. */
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
  readonly #spellings = new Map<string, Spelling>();
  /** For each n-gram, the last post that had it. */
  #lastSeenIn = new Int32Array(0);
  #postsRead = 0;
  #noted = new Int32Array(0);
  #notedCount = 0;

  constructor(readonly vocabulary: Vocabulary) {}

  read(raw: string): Post {
    const text = cleanText(raw);
    const spellings = tokenize(text).map((token) => this.#spellings.get(token.text) ?? this.#analyse(token));
    this.#startPost(spellings.length);
    for (const { ngrams } of spellings) for (let at = 0; at < ngrams.length; at++) this.#note(ngrams[at]!);
    const words = spellings.map(({ word }) => word);
    const lemmas = spellings.map(({ lemma }) => lemma);
    this.#noteSequences(words, 0);
    this.#noteSequences(lemmas, FIRST_LEMMA_GROUP);
    const traits = spellings.map((spelling) => spelling.traits);
    return {
      ngrams: this.#noted.slice(0, this.#notedCount),
      lemmas: new Int32Array(lemmas),
      measures: measure(text, traits),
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
    const ngrams = [
      ...this.#ngramsWithin(word!, 0, FIRST_CHARACTER_GROUP),
      ...this.#ngramsWithin(lemma!, FIRST_LEMMA_GROUP, FIRST_LEMMA_CHARACTER_GROUP),
    ];
    const spelling = {
      traits: traitsOf(token.text, word!, lemma!, tagged.tag),
      word: vocabulary.word(word!),
      lemma: vocabulary.word(lemma!),
      ngrams: ngrams.filter((ngram) => ngram !== ABSENT),
    };
    if (CONTENT_TAGS.has(tagged.tag)) this.contentLemmas.add(spelling.lemma);
    if (this.#spellings.size === MOST_SPELLINGS_KEPT) this.#spellings.clear();
    this.#spellings.set(token.text, spelling);
    return spelling;
  }

  #ngramsWithin(form: string, unigramGroup: number, firstCharacterGroup: number): number[] {
    const id = this.vocabulary.word(form);
    const ngrams = id === ABSENT ? [] : [this.vocabulary.wordNgram(unigramGroup, id)];
    const padded = ` ${form} `;
    for (let length = 2; length <= 4; length++) {
      for (let start = 0; start + length <= padded.length; start++) {
        ngrams.push(this.vocabulary.characterNgram(firstCharacterGroup + length - 2, padded, start, length));
      }
    }
    return ngrams;
  }
}
