/** What a row holds beyond the embedding. */
import type { Pack } from '../../patterns/pack.js';
import { personShare } from '../../text/person.js';
import { tokenize } from '../../text/tokens.js';

/** Beside a unit vector, these scales let a measure count without ruling. */
export const MEASURE_SETTINGS = {
  patterns: 0.3,
  firstPerson: 3.7,
  secondPerson: 3.75,
  usualFirstPerson: 0.31,
  /** In a short post a single "I" is mostly chance. At this many tokens the first person has half its say. */
  halfTellingTokens: 340,
};

export type MeasureSettings = typeof MEASURE_SETTINGS;

/**
 * How much a text says "I" and "you", and then a damped count of the pack's matches. Encoders barely tell "I feel
 * hopeless" from "you feel hopeless", and so take a supportive reply for a post at risk.
 */
export function measuresOf(text: string, pack: Pack | undefined, settings: MeasureSettings): number[] {
  const tokens = tokenize(text);
  const telling = tokens.length / (tokens.length + settings.halfTellingTokens);
  return [
    settings.firstPerson * telling * (personShare(tokens, 'first') - settings.usualFirstPerson),
    settings.secondPerson * personShare(tokens, 'second'),
    ...(pack ? [settings.patterns * Math.log1p(pack.match(text).length)] : []),
  ];
}
