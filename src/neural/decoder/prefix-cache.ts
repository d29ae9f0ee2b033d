import type { KeyCache } from './key-cache.js';

const BUDGET_BYTES = 8e8;
const MOST_TOKENS = 4096;
/** Most of what more room would keep is never read again, and fresh memory is slow to touch. */
const PROMPTS_HELD = 5;

interface Node {
  readonly token: number;
  readonly siblings: Map<number, Node>;
  readonly children: Map<number, Node>;
  readonly numbers: Float32Array;
}

/** The keys and values of recent prompts, as a tree of tokens, so that a prefix is read once however many share it. */
export class PrefixCache {
  readonly #cache: KeyCache;
  readonly #mostTokens: number;
  #capacity = 0;
  readonly #roots = new Map<number, Node>();
  /** Least recently used first. A node always comes before its parent, so the first is a leaf. */
  readonly #byAge = new Set<Node>();

  constructor(cache: KeyCache) {
    this.#cache = cache;
    const affordable = Math.floor(BUDGET_BYTES / (cache.numbersPerToken * Float32Array.BYTES_PER_ELEMENT));
    this.#mostTokens = Math.min(affordable, MOST_TOKENS);
  }

  /** Fills an empty slot with as many of `tokens` as are known. */
  restore(slot: number, tokens: readonly number[]): void {
    for (const node of this.#path(tokens)) this.#cache.appendToken(slot, node.numbers);
  }

  /** Remembers the prompt that a slot has just read. */
  remember(slot: number, tokens: readonly number[]): void {
    this.#capacity = Math.min(this.#mostTokens, Math.max(this.#capacity, PROMPTS_HELD * tokens.length));
    const path = this.#path(tokens);
    for (const node of path) this.#byAge.delete(node);
    for (const token of tokens.slice(path.length, this.#capacity)) {
      const isFull = this.#byAge.size + path.length >= this.#capacity;
      const numbers = isFull ? this.#evict() : new Float32Array(this.#cache.numbersPerToken);
      this.#cache.copyToken(slot, path.length, numbers);
      const siblings = path.at(-1)?.children ?? this.#roots;
      const node = { token, siblings, children: new Map(), numbers };
      siblings.set(token, node);
      path.push(node);
    }
    for (const node of path.reverse()) this.#byAge.add(node);
  }

  #path(tokens: readonly number[]): Node[] {
    const path: Node[] = [];
    for (const token of tokens) {
      const node = (path.at(-1)?.children ?? this.#roots).get(token);
      if (!node) break;
      path.push(node);
    }
    return path;
  }

  /** Drops the oldest token, and hands its memory on. */
  #evict(): Float32Array {
    const oldest = this.#byAge.values().next().value!;
    this.#byAge.delete(oldest);
    oldest.siblings.delete(oldest.token);
    return oldest.numbers;
  }
}
