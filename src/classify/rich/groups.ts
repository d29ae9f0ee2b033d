// The 46 feature groups of Desmet and Hoste, under their names, and our PERSON and PATTERNS. AFINN and MOOD stand for
// their two Dutch lexicons.

import { range } from '../../base/collections.js';

export const NGRAM_GROUPS = 'W1 W2 W3 LEM1 LEM2 LEM3 WCH2 WCH3 WCH4 LCH2 LCH3 LCH4'.split(' ');
export const FIRST_LEMMA_GROUP = 3;
export const FIRST_CHARACTER_GROUP = 6;
export const FIRST_LEMMA_CHARACTER_GROUP = 9;
export const TERM_GROUPS = ['TERM-exact', 'TERM-local', 'TERM-global'];

/** One number a post each, in the order that `measure` gives them. */
export const MEASURE_GROUPS = [
  ...['', '(last)'].flatMap((where) =>
    ['AFINN', 'MOOD'].flatMap((lexicon) => ['ratio+', 'ratio-', 'sum'].map((what) => `${lexicon}-${what}${where}`)),
  ),
  ...'EMO-ratio+ EMO-ratio- EMO-sum EMO-count+ EMO-count-'.split(' '),
  ...'NE-presence NE-count NE-unique LENGTH CAPS-char CAPS-token'.split(' '),
  ...'PERSON-first PERSON-second PATTERNS'.split(' '),
];

export const TOPIC_COUNTS = [20, 50, 100, 200];
export const MOST_TOPICS = 200;

export const GROUPS: readonly string[] = [
  ...NGRAM_GROUPS,
  ...TERM_GROUPS,
  ...MEASURE_GROUPS,
  ...TOPIC_COUNTS.flatMap((count) => [`LSA-${count}`, `LSA-${count}-avg`]),
];

/** A post's numbers: its measures, its topic scores, and its average similarity at each count of topics. */
export const NUMBERS_A_POST = MEASURE_GROUPS.length + MOST_TOPICS + TOPIC_COUNTS.length;

export interface NumericFeature {
  readonly group: number;
  /** Its place among a post's numbers. A smaller topic model is the start of a larger one, so places are shared. */
  readonly place: number;
  readonly name: string;
}

export const NUMERIC_FEATURES: readonly NumericFeature[] = [
  ...MEASURE_GROUPS.map((name, place) => ({ group: GROUPS.indexOf(name), place, name })),
  ...TOPIC_COUNTS.flatMap((count, model) => [
    ...range(count).map((topic) => ({
      group: GROUPS.indexOf(`LSA-${count}`),
      place: MEASURE_GROUPS.length + topic,
      name: `topic ${topic + 1}`,
    })),
    {
      group: GROUPS.indexOf(`LSA-${count}-avg`),
      place: MEASURE_GROUPS.length + MOST_TOPICS + model,
      name: 'average similarity',
    },
  ]),
];
