import type { Tokenizer } from '../tokenizer.js';

export interface Message {
  readonly role: string;
  readonly content: string;
}

export interface Prompt {
  /** What an encoder reads. It is empty for a model that has none. */
  readonly source: readonly number[];
  /** What the decoder starts from. */
  readonly tokens: readonly number[];
}

export interface Sequence extends Prompt {
  /** Grows by one token after each step that gave it logits. */
  readonly tokens: number[];
  /** The most tokens that it can come to. */
  readonly longest: number;
}

/** Runs a batch of sequences, a token a step. A sequence's logits never depend on the others, to the last bit. */
export interface Engine {
  /** The limit on a sequence's `source`, and on its `tokens`. */
  readonly contextTokens: number;
  /** Whether the memory budget allows one more sequence. An empty batch always has room. */
  hasRoomFor(sequence: Sequence): boolean;
  /** Gives the next token's logits, for each sequence that has been read to its end. */
  step(newcomer?: Sequence): Promise<Map<Sequence, Float32Array>>;
  remove(sequence: Sequence): void;
}

export interface LanguageModel {
  readonly engine: Engine;
  readonly tokenizer: Tokenizer;
  /** The tokens for a conversation, whose reply starts with `opening`. */
  prompt(messages: readonly Message[], opening: string): Prompt;
}
