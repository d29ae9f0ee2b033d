// N-grams are never strings here. Each is a node of a trie: the pair of its prefix's node and its last character.
// A word bigram is the pair of its first word's node and its second word's, negated to tell it from a character.

import { cleanText } from '../../text/clean.js';
import { ABSENT, PairTable } from './pair-table.js';

const WORD_ROOT = -1;
const CHARACTER_ROOT = -2;
const SPACE = 32;
const WORD = /[\p{L}\p{N}_]{2,}/gu;
const LONGEST_CHARACTER_NGRAM = 4;
/** Bounds the memory of a long stream: 32 MB. */
const MOST_CACHED_NODES = 2 ** 23;

/** A text's distinct n-grams in order of first use, words before characters, so that no sum depends on their ids. */
export interface NgramCounts {
  /** Node, count, node, count… */
  readonly entries: Int32Array;
  /** Where in `entries` the character n-grams begin. */
  readonly charactersStart: number;
}

export interface NgramSource {
  readonly trie: PairTable;
  count(text: string): NgramCounts;
}

function withRoom(array: Int32Array, length: number): Int32Array {
  if (array.length >= length) return array;
  const larger = new Int32Array(2 * length);
  larger.set(array);
  return larger;
}

/** Counts words and word pairs, and runs of 2 to 4 characters within each space-padded chunk of the cleaned text. */
export class NgramCounter implements NgramSource {
  /** Each chunk is analysed once. It is known by a 64-bit hash, and its nodes are a stretch of `#chunkNodes`. */
  #chunks = new PairTable();
  /** For chunk `id`: its words are from `[2 * id - 2]`, and its character n-grams from `[2 * id - 1]` to `[2 * id]`. */
  #chunkBounds: Int32Array = new Int32Array(1);
  #chunkNodes: Int32Array = new Int32Array(0);
  #chunksOfText: Int32Array = new Int32Array(0);
  #tally: Int32Array = new Int32Array(0);
  #used: Int32Array = new Int32Array(0);

  /** A counter that `learns` adds new n-grams to the trie. Any other skips them. */
  constructor(
    readonly trie: PairTable,
    private readonly learns: boolean,
  ) {}

  count(text: string): NgramCounts {
    const chunkCount = this.#findChunks(cleanText(text).toLowerCase());
    const words = this.#tallyWords(chunkCount);
    const distinct = this.#tallyCharacters(chunkCount, words);
    const tally = this.#tally;
    const used = this.#used;
    const entries = new Int32Array(2 * distinct);
    for (let index = 0; index < distinct; index++) {
      const node = used[index]!;
      entries[2 * index] = node;
      entries[2 * index + 1] = tally[node]!;
      tally[node] = 0;
    }
    return { entries, charactersStart: 2 * words };
  }

  /** Lists the text's chunks in `#chunksOfText`, and makes room to count them. */
  #findChunks(text: string): number {
    if (this.#chunkBounds[2 * this.#chunks.size]! > MOST_CACHED_NODES) this.#chunks = new PairTable();
    this.#chunksOfText = withRoom(this.#chunksOfText, text.length);
    let found = 0;
    for (let end = 0; end < text.length; end++) {
      const start = end;
      let firstHash = 0x811c9dc5 | 0;
      let secondHash = 0;
      for (; end < text.length; end++) {
        const code = text.charCodeAt(end);
        if (code <= SPACE) break;
        firstHash = Math.imul(firstHash ^ code, 0x01000193);
        secondHash = Math.imul((secondHash ^ (secondHash >>> 13)) + code, 0x5bd1e995);
      }
      if (end === start) continue;
      this.#chunksOfText[found++] =
        this.#chunks.find(firstHash, secondHash) || this.#addChunk(text.slice(start, end), firstHash, secondHash);
    }
    this.#tally = withRoom(this.#tally, this.trie.size + text.length + 1);
    this.#used = withRoom(this.#used, 2 * LONGEST_CHARACTER_NGRAM * text.length);
    return found;
  }

  #addChunk(chunk: string, firstHash: number, secondHash: number): number {
    const id = this.#chunks.add(firstHash, secondHash);
    this.#chunkBounds = withRoom(this.#chunkBounds, 2 * id + 1);
    let end = this.#chunkBounds[2 * id - 2]!;
    this.#chunkNodes = withRoom(this.#chunkNodes, end + LONGEST_CHARACTER_NGRAM * (chunk.length + 2));
    for (const word of chunk.match(WORD) ?? []) {
      let node = WORD_ROOT;
      for (let at = 0; at < word.length; at++) node = this.#extend(node, word.charCodeAt(at));
      this.#chunkNodes[end++] = node;
    }
    this.#chunkBounds[2 * id - 1] = end;
    const padded = [SPACE];
    for (const character of chunk) padded.push(character.codePointAt(0)!);
    padded.push(SPACE);
    for (let start = 0; start < padded.length - 1; start++) {
      let node = this.#extend(CHARACTER_ROOT, padded[start]!);
      for (let at = start + 1; at < Math.min(start + LONGEST_CHARACTER_NGRAM, padded.length); at++) {
        node = this.#extend(node, padded[at]!);
        if (node !== ABSENT) this.#chunkNodes[end++] = node;
      }
    }
    this.#chunkBounds[2 * id] = end;
    return id;
  }

  #extend(prefix: number, symbol: number): number {
    if (prefix === ABSENT) return ABSENT;
    return this.learns ? this.trie.add(prefix, symbol) : this.trie.find(prefix, symbol);
  }

  #tallyWords(chunkCount: number): number {
    const tally = this.#tally;
    const used = this.#used;
    let distinct = 0;
    let previous = ABSENT;
    for (let index = 0; index < chunkCount; index++) {
      const chunk = this.#chunksOfText[index]!;
      for (let at = this.#chunkBounds[2 * chunk - 2]!; at < this.#chunkBounds[2 * chunk - 1]!; at++) {
        const word = this.#chunkNodes[at]!;
        if (word !== ABSENT) {
          if (tally[word]!++ === 0) used[distinct++] = word;
          const bigram = this.#extend(previous, -word);
          if (bigram !== ABSENT && tally[bigram]!++ === 0) used[distinct++] = bigram;
        }
        previous = word;
      }
    }
    return distinct;
  }

  #tallyCharacters(chunkCount: number, alreadyUsed: number): number {
    const tally = this.#tally;
    const used = this.#used;
    const nodes = this.#chunkNodes;
    let distinct = alreadyUsed;
    for (let index = 0; index < chunkCount; index++) {
      const chunk = this.#chunksOfText[index]!;
      const end = this.#chunkBounds[2 * chunk]!;
      for (let at = this.#chunkBounds[2 * chunk - 1]!; at < end; at++) {
        const node = nodes[at]!;
        // No branch: whether an n-gram is new to the text is a coin toss to the processor.
        used[distinct] = node;
        distinct += (tally[node]!++ - 1) >>> 31;
      }
    }
    return distinct;
  }
}

/** Keeps every text's counts, for many fits and predictions over the same texts. */
export class RememberedNgrams implements NgramSource {
  readonly trie = new PairTable();
  readonly #counter = new NgramCounter(this.trie, true);
  readonly #counts = new Map<string, NgramCounts>();

  count(text: string): NgramCounts {
    return this.#counts.getOrInsertComputed(text, () => this.#counter.count(text));
  }
}

/** A trie of only these nodes and their prefixes, and the id that each has in it. */
export function pruneTrie(trie: PairTable, nodes: Int32Array): { trie: PairTable; nodes: Int32Array } {
  const pairs = trie.pairs();
  const pruned = new PairTable();
  const renumbered = new Int32Array(trie.size + 1);
  const copy = (node: number): number => {
    const missing: number[] = [];
    for (let at = node; at > 0 && renumbered[at] === ABSENT; at = pairs[2 * at - 2]!) missing.push(at);
    for (const each of missing.reverse()) {
      const prefix = pairs[2 * each - 2]!;
      const symbol = pairs[2 * each - 1]!;
      renumbered[each] = pruned.add(prefix < 0 ? prefix : renumbered[prefix]!, symbol < 0 ? -copy(-symbol) : symbol);
    }
    return renumbered[node]!;
  };
  return { trie: pruned, nodes: nodes.map(copy) };
}
