import type { Engine, Prompt, Sequence } from './engine.js';

/** Takes the logits that follow a sequence. Gives its next token, or nothing to end it. */
export type Chooser = (logits: Float32Array) => number | undefined;

interface Task {
  readonly choose: Chooser;
  readonly signal: AbortSignal;
  resolve(): void;
  reject(error: unknown): void;
}

/** Continuous batching: a waiting sequence joins the batch as soon as there is room, and leaves when it ends. */
export class Batcher {
  readonly #engine: Engine;
  readonly #tasks = new Map<Sequence, Task>();
  readonly #waiting: Sequence[] = [];
  #draining = false;
  /** After an error in the engine, its cache cannot be trusted. */
  #fault: unknown;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Continues a prompt until `choose` ends it, which it must do within `maxTokens` calls. */
  run({ source, tokens }: Prompt, maxTokens: number, choose: Chooser, signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      if (this.#fault) throw this.#fault;
      const sequence = { source, tokens: [...tokens], longest: tokens.length + maxTokens };
      this.#tasks.set(sequence, { choose, signal, resolve, reject });
      this.#waiting.push(sequence);
      if (!this.#draining) void this.#drain();
    });
  }

  async #drain(): Promise<void> {
    this.#draining = true;
    try {
      while (this.#tasks.size > 0) {
        const [first] = this.#waiting;
        if (first && this.#tasks.get(first)!.signal.aborted) this.#end(this.#waiting.shift()!);
        else await this.#step(first && this.#engine.hasRoomFor(first) ? this.#waiting.shift() : undefined);
      }
    } catch (error) {
      this.#fault = error;
      for (const { reject } of this.#tasks.values()) reject(error);
    }
    this.#draining = false;
  }

  async #step(newcomer: Sequence | undefined): Promise<void> {
    for (const [sequence, logits] of await this.#engine.step(newcomer)) {
      const { choose, signal } = this.#tasks.get(sequence)!;
      const token = signal.aborted ? undefined : choose(logits);
      if (token === undefined) {
        this.#engine.remove(sequence);
        this.#end(sequence);
      } else sequence.tokens.push(token);
    }
  }

  #end(sequence: Sequence): void {
    const { signal, resolve, reject } = this.#tasks.get(sequence)!;
    this.#tasks.delete(sequence);
    if (signal.aborted) reject(signal.reason);
    else resolve();
  }
}
