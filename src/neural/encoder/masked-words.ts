import type { Work } from '../../base/work.js';
import type { Span } from '../../text/span.js';
import { fetchModel } from '../hub.js';
import { FAMILIES } from './families.js';
import { acrossCores } from './pool.js';

export const DEFAULT_MASKED_MODEL = 'distilbert/distilbert-base-uncased';

const MASKED_TYPES = Object.keys(FAMILIES).filter((type) => FAMILIES[type]!.maskedWords);

export interface MaskedText {
  readonly text: string;
  /** The words to hide, all in one pass. They are in order and do not overlap. */
  readonly spans: readonly Span[];
}

export interface Candidate {
  /** A whole word of ASCII letters, in the model's own case. It may be the hidden word. */
  readonly word: string;
  readonly probability: number;
}

export interface Guess {
  /** The probability of the hidden word, or 0 if the model spells it in several pieces. */
  readonly original: number;
  /** The likeliest first. */
  readonly candidates: readonly Candidate[];
}

/** For each span of each text, the `count` words that the model would put there. No guess depends on other texts. */
export async function maskedWords(
  name: string,
  texts: readonly MaskedText[],
  count: number,
  work: Work,
): Promise<Guess[][]> {
  const model = await fetchModel(name, MASKED_TYPES, work);
  return acrossCores(
    texts,
    {
      task: 'Filling in words',
      textOf: ({ text }) => text,
      run: (host, slice) => host.call('guessWords', { model, texts: slice, count }, work),
    },
    work,
  );
}
