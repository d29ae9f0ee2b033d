import type { Member } from '../corpus/sample.js';
import type { Scheme } from '../corpus/scheme.js';
import { loadPack } from '../patterns/pack.js';
import { cleanText } from '../text/clean.js';
import type { Span } from '../text/span.js';
import type { Source } from './augmenter.js';

/** Reads texts with a scheme's packs. Without a pack it finds nothing. */
export interface Reader {
  sourceOf(member: Pick<Member, 'id' | 'text' | 'label'>): Source;
  /** Whether the patterns find risk in a text, or null if the scheme has none. */
  verdictOn(text: string): boolean | null;
  /** The same for a parent, from its matches unless cleaning changes it. */
  verdictOnParent(source: Source): boolean | null;
  mentionsIn(text: string): Span[];
}

export function readerFor(scheme: Scheme): Reader {
  const patterns = scheme.patterns ? loadPack(scheme.patterns) : undefined;
  const keywords = scheme.keywords ? loadPack(scheme.keywords) : undefined;
  const withKeywords = (text: string, matches: readonly Span[]): Span[] =>
    [...matches, ...(keywords?.match(text) ?? [])].sort((first, second) => first.start - second.start);
  const verdictOn = (text: string): boolean | null => patterns?.test(cleanText(text)) ?? null;
  return {
    sourceOf: ({ id, text, label }) => {
      // Matching costs more than most edits, and many parents need none.
      let matches: Span[] | undefined;
      let mentions: Span[] | undefined;
      return {
        id,
        text,
        atRisk: label === null ? null : scheme.atRisk.includes(label),
        get matches(): Span[] {
          matches ??= (patterns ?? keywords)?.match(text) ?? [];
          return matches;
        },
        get mentions(): Span[] {
          mentions ??= withKeywords(text, this.matches);
          return mentions;
        },
      };
    },
    verdictOn,
    verdictOnParent: ({ text, matches }) =>
      patterns && cleanText(text) === text ? matches.length > 0 : verdictOn(text),
    mentionsIn: (text) => withKeywords(text, patterns?.match(text) ?? []),
  };
}
