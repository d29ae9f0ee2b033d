import { Failure } from '../../base/errors.js';
import type { ModelFiles } from '../hub.js';
import { Tokenizer } from '../tokenizer.js';
import { type Checkpoint, wordTableName } from './checkpoint.js';

/** No encoder's token reaches from one word over the space before the next, so words can be encoded apart. */
const BEFORE_SPACED_WORD = /(?<=\S)(?= \S)/;
const MOST_CACHED_WORDS = 100_000;
const LONGEST_CACHED_WORD = 40;

/** Turns texts into sequences that fit a model's window. */
export class Chunker {
  readonly tokenizer: Tokenizer;
  /** The most tokens of text in a sequence. */
  readonly room: number;
  readonly #words = new Map<string, readonly number[]>();

  constructor(model: ModelFiles, window: number) {
    this.tokenizer = new Tokenizer(model);
    this.room = window - this.tokenizer.wrap([]).length;
  }

  tokens(text: string): number[] {
    const tokens: number[] = [];
    for (const word of text.split(BEFORE_SPACED_WORD)) {
      for (const token of this.#words.get(word) ?? this.#encodeWord(word)) tokens.push(token);
    }
    return tokens;
  }

  /** As few sequences as hold all the tokens, of even length so that none is a scrap. There is always one. */
  sequences(tokens: readonly number[]): Int32Array[] {
    const count = Math.max(1, Math.ceil(tokens.length / this.room));
    const start = (index: number): number => Math.round((index * tokens.length) / count);
    return Array.from({ length: count }, (_, index) =>
      Int32Array.from(this.tokenizer.wrap(tokens.slice(start(index), start(index + 1)))),
    );
  }

  chunks(text: string): Int32Array[] {
    return this.sequences(this.tokens(text));
  }

  #encodeWord(word: string): readonly number[] {
    const tokens = this.tokenizer.encode(word);
    if (this.#words.size >= MOST_CACHED_WORDS) this.#words.clear();
    if (word.length <= LONGEST_CACHED_WORD) this.#words.set(word, tokens);
    return tokens;
  }
}

/** A chunker for a checkpoint, whose window `shorter` may narrow. The tokenizer must be the model's own. */
export function chunkerFor(
  model: ModelFiles,
  { weights, family, window }: Checkpoint,
  shorter?: number | null,
): Chunker {
  const chunker = new Chunker(model, Math.min(window, shorter ?? Infinity));
  const words = weights.need(wordTableName(family)).shape[0]!;
  if (chunker.tokenizer.token(words) === undefined || chunker.tokenizer.specialIds.has(words)) return chunker;
  throw new Failure(`The tokenizer of ${model.name} has more words than its weights do. Save the two together.`);
}

/** From a row for every chunk, in order, to a mean for each text, in which longer chunks count for more. */
export function meanOverChunks(
  texts: readonly (readonly Int32Array[])[],
  rows: readonly Float32Array[],
): Float32Array[] {
  let next = 0;
  return texts.map((chunks) => {
    const tokens = chunks.reduce((total, chunk) => total + chunk.length, 0);
    const mean = new Float32Array(rows[0]!.length);
    for (const chunk of chunks) {
      const row = rows[next++]!;
      const share = chunk.length / tokens;
      for (let column = 0; column < mean.length; column++) mean[column]! += share * row[column]!;
    }
    return mean;
  });
}
