/**
 * A 140-byte sketch of a text's words: a hash of all of them, two counts, and a one-permutation MinHash of its word
 * pairs. Case, accents, punctuation and spacing do not count. The text cannot be read back from it.
 */
export type Fingerprint = Uint16Array;

export const BINS = 64;
export const HASH_PARTS = 4;
const WORD_COUNT = HASH_PARTS;
const NEGATION_COUNT = HASH_PARTS + 1;
export const FIRST_BIN = HASH_PARTS + 2;
export const FINGERPRINT_LENGTH = FIRST_BIN + BINS;
export const EMPTY_BIN = 0xffff;

/** The share of word pairs that near-duplicates have in common. */
const LEAST_SIMILARITY = 0.8;
/** In a shorter text any one word may carry the meaning, so only the same words match. */
const FEWEST_WORDS_TO_DIFFER = 12;
/** In a shorter text one "not" may reverse the meaning. */
const FEWEST_WORDS_TO_IGNORE_NEGATION = 100;

const FNV_START = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;
const APOSTROPHE = 39;

const NEGATIONS = new Set(
  `no not never nor neither nothing nobody none without cannot cant dont doesnt didnt wont wouldnt couldnt shouldnt
   isnt arent wasnt werent aint havent hasnt hadnt`
    .split(/\s+/)
    .map((word) => [...word].reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), FNV_PRIME), FNV_START)),
);

/** MurmurHash3's finaliser, over two numbers. */
export function mix(first: number, second: number): number {
  let hash = Math.imul(first, 0x9e3779b1) + second;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

/** Leaves nothing beyond ASCII but parts of words. An emoji, or a character of a script with no spaces, is a word. */
function fold(text: string): string {
  return text.toLowerCase().replace(/[\u0080-\uffff]+/g, (run) =>
    run
      .replace(/[‘’ʼ´]/g, '')
      .normalize('NFKD')
      .toLowerCase()
      .replace(/[\u0300-\u036f]|\p{Default_Ignorable_Code_Point}/gu, '')
      .replace(/[^\p{L}\p{N}\p{M}\p{Extended_Pictographic}]/gu, ' ')
      .replace(/[\p{Extended_Pictographic}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu, ' $& '),
  );
}

function isWordCharacter(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 48 && code <= 57) || code > 127;
}

export function fingerprintOf(text: string): Fingerprint {
  const print = new Uint16Array(FINGERPRINT_LENGTH).fill(EMPTY_BIN);
  const folded = fold(text);
  let [low, high, previous, words, negations] = [0, 1, 0, 0, 0];
  let word = FNV_START;
  for (let index = 0; index <= folded.length; index++) {
    const code = index < folded.length ? folded.charCodeAt(index) : 0;
    if (isWordCharacter(code)) word = Math.imul(word ^ code, FNV_PRIME);
    else if (code !== APOSTROPHE && word !== FNV_START) {
      const pair = mix(previous, word);
      const bin = FIRST_BIN + (pair & (BINS - 1));
      print[bin] = Math.min(print[bin]!, pair >>> 16, EMPTY_BIN - 1);
      low = mix(low, word);
      high = mix(pair, high);
      if (NEGATIONS.has(word)) negations++;
      words++;
      previous = word;
      word = FNV_START;
    }
  }
  // With no words, the punctuation is all that tells ":)" from ":(".
  if (words === 0) for (const character of text.trim()) low = mix(low, character.codePointAt(0)!);
  print.set([low, low >>> 16, high, high >>> 16, Math.min(words, 0xffff), Math.min(negations, 0xffff)]);
  return print;
}

export function matchesOnlyExactly(print: Fingerprint): boolean {
  return print[WORD_COUNT]! < FEWEST_WORDS_TO_DIFFER;
}

export function haveSameWords(first: Fingerprint, second: Fingerprint): boolean {
  for (let part = 0; part < FIRST_BIN; part++) if (first[part] !== second[part]) return false;
  return true;
}

export function areNearDuplicates(first: Fingerprint, second: Fingerprint): boolean {
  if (haveSameWords(first, second)) return true;
  const words = Math.min(first[WORD_COUNT]!, second[WORD_COUNT]!);
  if (words < FEWEST_WORDS_TO_DIFFER) return false;
  if (words < FEWEST_WORDS_TO_IGNORE_NEGATION && first[NEGATION_COUNT] !== second[NEGATION_COUNT]) return false;
  let shared = 0;
  let used = 0;
  for (let bin = FIRST_BIN; bin < FINGERPRINT_LENGTH; bin++) {
    if (first[bin] === EMPTY_BIN && second[bin] === EMPTY_BIN) continue;
    used++;
    if (first[bin] === second[bin]) shared++;
  }
  return shared >= LEAST_SIMILARITY * used;
}
