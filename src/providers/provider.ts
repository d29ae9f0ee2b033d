import type { Work } from '../base/work.js';

export interface Message {
  readonly role: 'system' | 'user' | 'assistant';
  readonly content: string;
}

export interface ModelRequest {
  /** Unique among the requests of one call. Its reply carries it back. */
  readonly key: string;
  readonly messages: readonly Message[];
  /** Below 2^31. */
  readonly seed: number;
  /** The reply is cut off here, and comes back as `truncated`. */
  readonly maxTokens: number;
  /** Left out, the provider uses its own default. */
  readonly temperature?: number;
  /** A provider that can do so ends at the first end of a sentence after this many tokens, as `complete`. */
  readonly enoughTokens?: number;
  /** A flat JSON schema. The prompt describes it too, so a provider that cannot enforce it may ignore it. */
  readonly schema?: Readonly<Record<string, unknown>>;
  /** The first words of the reply, for the model to continue. The reply's text includes them. */
  readonly opening?: string;
  /** The reply is to be one of these, as the prompt also says. They follow `opening`, if there is one. */
  readonly choices?: readonly string[];
}

/** `refused` is the model's own answer, `filtered` a content filter's, and `failed` means that no answer came. */
export type ReplyStatus = 'complete' | 'truncated' | 'refused' | 'filtered' | 'failed';

export interface Usage {
  readonly input: number;
  readonly output: number;
}

export interface ModelReply {
  readonly key: string;
  readonly status: ReplyStatus;
  readonly text: string;
  /** In tokens. Left out when the server did not say. */
  readonly usage?: Usage;
  /** For each of the request's `choices`, from a provider that can weigh them. They sum to 1. */
  readonly probabilities?: readonly number[];
  /** Why it failed. It never quotes a prompt or a key. */
  readonly problem?: string;
}

/**
 * Gives the next request, or nothing if there is none for now. A provider calls it whenever it has room, and again
 * after each reply has been taken, since a rejected reply makes a new request.
 */
export type NextRequest = () => ModelRequest | undefined;

export interface TokenRates {
  /** Prompt tokens a second. A prefix that requests share is read only once. */
  readonly input: number;
  /** Reply tokens a second, over all the requests in flight. */
  readonly output: number;
}

/** Opening one is cheap: it downloads and loads nothing before its first request. */
export interface Provider {
  /** A rough guess at its speed on this machine, for `--dry-run`. */
  readonly rates?: TokenRates;
  /** The commit or digest of the weights. It may be known only once a reply has come. */
  readonly revision?: string;
  /**
   * Yields one reply for each request, in any order. It ends when nothing is in flight and `next` gives nothing. It
   * throws a Failure when no request could succeed, such as for a missing model, and stops when `work` is cancelled.
   */
  replies(next: NextRequest, work: Work): AsyncIterable<ModelReply>;
}

export interface ProviderSettings {
  /** The most requests in flight, on each server. Left out, the provider chooses. */
  readonly concurrency?: number;
}

/** A `NextRequest` for requests that are all known beforehand. */
export function eachOf(requests: Iterable<ModelRequest>): NextRequest {
  const iterator = requests[Symbol.iterator]();
  return () => iterator.next().value;
}

const TEMPLATE_TOKENS = 16;

/** No tokenizer makes more than one token of a byte. */
export function mostPromptTokens({ messages, schema }: ModelRequest): number {
  const schemaBytes = schema ? Buffer.byteLength(JSON.stringify(schema)) : 0;
  return messages.reduce((total, { content }) => total + Buffer.byteLength(content) + TEMPLATE_TOKENS, schemaBytes);
}

/** Where a run keeps what must outlive its process. */
export interface Notebook {
  get<Value>(key: string): Value | undefined;
  put(key: string, value: unknown): void;
}

/** The notebook's key for the list of batches that have not been collected. */
export const OPEN_BATCHES = 'batches';
