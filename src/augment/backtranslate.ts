import { range } from '../base/collections.js';
import { Random } from '../base/random.js';
import type { Work } from '../base/work.js';
import { refusalIn } from '../filter/refusal.js';
import type { Span } from '../text/span.js';
import { tokenize } from '../text/tokens.js';
import type { Augmenter, Draft } from './augmenter.js';
import { chunksOf, isOnlyWords } from './chunks.js';
import { applyEdits } from './edits.js';
import type { Reader } from './reading.js';
import { keepsStance } from './stance.js';
import type { Passage, Translator } from './translator.js';

/** A round trip that is this many times longer or shorter has added or lost something. */
const LENGTH_TOLERANCE = 1.5;

const CLOSING_MARKS = /[.,;:!?…]*$/;
/** What a model leaves that the writer did not: markup, unknown or split words, and spaces before punctuation. */
const ARTEFACTS = [/[<>[\]{}|_*]/, /##|▁|\ufffd|⁇/, /\s['’]\s|\sn['’]t\b/, /\s[.,;:!?]/, /\n/, /["“”«»]/, /[À-ÿ]/];

/** Rewords each sentence by a round trip through the translator's pivot. One that comes back wrong stays as it was. */
export function backtranslateAugmenter(seed: number, translator: Translator, reader: Reader): Augmenter {
  return {
    name: 'backtranslate',
    model: translator.model,
    mayDrift: true,
    async propose(sources, copies, work: Work): Promise<Draft[][]> {
      const chunks = sources.map(({ text }) => chunksOf(text));
      const passages = sources.flatMap(({ id, text }, source) =>
        range(copies).flatMap((copy) =>
          passagesOf(text, chunks[source]!, copy, new Random(seed, 'backtranslate', id, copy)),
        ),
      );
      const returned = await translator.roundTrip(passages, work);
      let position = 0;
      return sources.map(({ text }, source) => {
        const drafts = range(copies).map(() =>
          chunks[source]!.flatMap((chunk) => {
            const before = passages[position]!.text;
            const after = fitted(before, returned[position++] ?? before);
            return isFaithfulRewording(before, after, reader) ? { ...chunk, text: after } : [];
          }),
        );
        const changed = drafts.filter((draft) => draft.length > 0);
        return [...new Map(changed.map((draft) => [applyEdits(text, draft), draft])).values()];
      });
    },
  };
}

/** The first copy is the translator's best guess, and the others are sampled. */
function passagesOf(text: string, chunks: readonly Span[], copy: number, random: Random): Passage[] {
  return chunks.map(({ start, end }) => ({
    text: text.slice(start, end),
    seed: copy === 0 ? undefined : random.below(2 ** 31),
  }));
}

/** Gives a translation the original's opening case and closing marks, since a chunk may be part of a sentence. */
function fitted(before: string, translation: string): string {
  const unquoted = /["“]/.test(before) ? translation : translation.replace(/^["“](.*)["”]$/, '$1');
  const bare = unquoted.replace(CLOSING_MARKS, '').trimEnd() + CLOSING_MARKS.exec(before)![0];
  if (!/\p{Ll}/u.test(before)) return bare.toUpperCase();
  if (!/\p{Lu}/u.test(before)) return bare.toLowerCase();
  return bare.replace(/^(?!I\b)./, (first) => (/^\p{Ll}/u.test(before) ? first.toLowerCase() : first.toUpperCase()));
}

function wordsOf(text: string): string {
  return tokenize(text)
    .filter(({ kind }) => kind !== 'punctuation')
    .map(({ normal }) => normal)
    .join(' ');
}

function isFaithfulRewording(before: string, after: string, reader: Reader): boolean {
  const riskPhrases = (text: string): string =>
    [...new Set(reader.mentionsIn(text).map(({ start, end }) => wordsOf(text.slice(start, end))))].join();
  const numbers = (text: string): string => String(text.match(/\d+/g));
  return (
    wordsOf(before) !== wordsOf(after) &&
    Math.max(before.length / after.length, after.length / before.length) <= LENGTH_TOLERANCE &&
    ARTEFACTS.every((artefact) => artefact.test(before) || !artefact.test(after)) &&
    isOnlyWords(after) &&
    refusalIn(before) === refusalIn(after) &&
    numbers(before) === numbers(after) &&
    keepsStance(before, after) &&
    riskPhrases(before) === riskPhrases(after)
  );
}
