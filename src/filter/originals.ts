import { Failure } from '../base/errors.js';
import { NearDuplicateIndex } from '../corpus/near-duplicates.js';
import type { Sample } from '../corpus/sample.js';
import { cleanText } from '../text/clean.js';
import { wordRuns } from './word-runs.js';

const MOST_WORDS = 10_000_000;

/** Texts that a model was shown, and must not hand back. */
export class Originals {
  readonly #ids = new Set<string>();
  readonly #runs = new Set<number>();
  readonly #whole = new NearDuplicateIndex();

  has(id: string): boolean {
    return this.#ids.has(id);
  }

  add({ id, text }: Sample): void {
    const clean = cleanText(text);
    this.#ids.add(id);
    this.#whole.add(clean);
    for (const run of wordRuns(clean)) this.#runs.add(run);
    if (this.#runs.size > MOST_WORDS) {
      throw new Failure('The examples are over the limit of ten million words. Name only those that the model saw.');
    }
  }

  /** True if the text is nearly one of them, or takes a long run of words from one. */
  areCopiedIn(text: string): boolean {
    if (this.#ids.size === 0) return false;
    return this.#whole.find(text) !== undefined || wordRuns(text).some((run) => this.#runs.has(run));
  }
}
