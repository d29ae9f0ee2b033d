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
  mentionsIn(text: string): Span[];
}

export function readerFor(scheme: Scheme): Reader {
  const patterns = scheme.patterns ? loadPack(scheme.patterns) : undefined;
  const keywords = scheme.keywords ? loadPack(scheme.keywords) : undefined;
  const withKeywords = (text: string, matches: readonly Span[]): Span[] =>
    [...matches, ...(keywords?.match(text) ?? [])].sort((first, second) => first.start - second.start);
  return {
    sourceOf: ({ id, text, label }) => {
      const matches = (patterns ?? keywords)?.match(text) ?? [];
      const atRisk = label === null ? null : scheme.atRisk.includes(label);
      return { id, text, atRisk, matches, mentions: withKeywords(text, matches) };
    },
    verdictOn: (text) => patterns?.test(cleanText(text)) ?? null,
    mentionsIn: (text) => withKeywords(text, patterns?.match(text) ?? []),
  };
}
