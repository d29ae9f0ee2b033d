import { ABSENT, PairTable } from '../svm/pair-table.js';
import { FIRST_CHARACTER_GROUP } from './groups.js';

/** Three word ids and a group fit in a 64-bit key. Words beyond this many are treated as unknown. */
const WORD_BITS = 20;
const WORD_MASK = 2 ** WORD_BITS - 1;
const GROUP_SHIFT = 28;
/** How many bits of the second word lie in the first half of a key. */
const SPILL = GROUP_SHIFT - WORD_BITS;
const ASCII_BITS = 7;

/** Numbers words, and n-grams of words or ASCII characters, from 1. Once closed, it gives `ABSENT` for new ones. */
export class Vocabulary {
  readonly words: string[] = [''];
  readonly #wordIds = new Map<string, number>();
  readonly #ngrams = new PairTable();
  #closed = false;

  get ngramCount(): number {
    return this.#ngrams.size;
  }

  close(): void {
    this.#closed = true;
  }

  word(word: string): number {
    const known = this.#wordIds.get(word);
    if (known !== undefined || this.#closed || this.words.length > WORD_MASK) return known ?? ABSENT;
    this.#wordIds.set(word, this.words.length);
    return this.words.push(word) - 1;
  }

  wordNgram(group: number, first: number, second = ABSENT, third = ABSENT): number {
    return this.#id(
      (group << GROUP_SHIFT) | (first << SPILL) | (second >>> (WORD_BITS - SPILL)),
      (second << WORD_BITS) | third,
    );
  }

  characterNgram(group: number, text: string, start: number, length: number): number {
    let packed = 0;
    for (let at = start; at < start + length; at++) packed = (packed << ASCII_BITS) | text.charCodeAt(at);
    return this.#id(group << GROUP_SHIFT, packed);
  }

  /** The inverse of `describer`. */
  ngram(group: number, name: string): number {
    if (group >= FIRST_CHARACTER_GROUP) return this.characterNgram(group, name, 0, name.length);
    const [first, second, third] = name.split(' ').map((word) => this.word(word));
    return this.wordNgram(group, first!, second, third);
  }

  /** Gives the group and spelling of any n-gram so far. */
  describer(): (id: number) => { group: number; name: string } {
    const keys = this.#ngrams.pairs();
    return (id) => {
      const [high, low] = [keys[2 * id - 2]!, keys[2 * id - 1]!];
      const group = high >>> GROUP_SHIFT;
      if (group >= FIRST_CHARACTER_GROUP) {
        const codes = [3, 2, 1, 0].map((position) => (low >>> (position * ASCII_BITS)) % 2 ** ASCII_BITS);
        return { group, name: String.fromCharCode(...codes.filter(Boolean)) };
      }
      const words = [high >>> SPILL, (high << (WORD_BITS - SPILL)) | (low >>> WORD_BITS), low];
      return {
        group,
        name: words
          .map((word) => this.words[word & WORD_MASK])
          .join(' ')
          .trimEnd(),
      };
    };
  }

  #id(high: number, low: number): number {
    return this.#closed ? this.#ngrams.find(high, low) : this.#ngrams.add(high, low);
  }
}
