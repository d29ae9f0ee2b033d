import { Failure } from '../base/errors.js';
import { NearDuplicateIndex } from '../corpus/near-duplicates.js';
import type { Sample } from '../corpus/sample.js';
import { cleanText } from '../text/clean.js';
import { wordRuns } from './word-runs.js';

const MOST_WORDS = 10_000_000;

/** Texts that a model must not hand back. */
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
      throw new Failure(
        'The posts to compare with are over the limit of ten million words. Take fewer with `understudy select --count`.',
      );
    }
  }

  /** Whether the text is nearly one of them, or shares ten words in a row with one. Each further run is one more word. */
  copyIn(text: string, fewestRuns = 1): 'whole' | 'run' | null {
    if (this.#ids.size === 0) return null;
    if (this.#whole.find(text)) return 'whole';
    return wordRuns(text).filter((run) => this.#runs.has(run)).length >= fewestRuns ? 'run' : null;
  }
}
