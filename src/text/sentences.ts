import type { Span } from './span.js';

/** Titles and the like, whose full stop never ends a sentence. */
const LEADS_ON =
  /(?:^|[^\p{L}'’])(?:mr|mrs|ms|mx|dr|prof|st|mt|ft|sgt|det|insp|supt|const|lt|col|gen|capt|cpl|pvt|rev|hon|gov|sen|rep|smt|shri|rs|vs|e\.g|i\.e|approx)$/iu;
/** Initials, as in `J. Smith` and `U.S. Army`. A lone `I` is more often the end of a sentence. */
const INITIAL = /(?:^|[\s(])(?:[A-HJ-Z]|(?:[A-Z]\.)+[A-Z])$/;
/** These end a sentence only before a capital. */
const MAY_END =
  /(?:^|[^\p{L}])(?:[ap]\.m|etc|jr|sr|inc|ltd|co|corp|ave|rd|blvd|jan|feb|aug|sept?|oct|nov|dec|calif|fla)$/iu;

const BOUNDARY = /([.!?…。！？]+)(["'”’)\]*_]*)|[\n\r\u2028\u2029]/g;
const LONGEST_ABBREVIATION = 12;

/** The sentences of a text, without the white space between them. A line break always ends one. */
export function sentenceSpans(text: string): Span[] {
  const spans: Span[] = [];
  let start = 0;
  const close = (end: number): void => {
    const sentence = text.slice(start, end);
    const trimmed = sentence.trim();
    if (trimmed) {
      const first = end - sentence.trimStart().length;
      spans.push({ start: first, end: first + trimmed.length });
    }
    start = end;
  };
  BOUNDARY.lastIndex = 0;
  for (let found = BOUNDARY.exec(text); found; found = BOUNDARY.exec(text)) {
    const [whole, stops, closers] = found;
    const end = found.index + whole.length;
    if (!stops || endsSentence(text, found.index, end, stops, closers !== '')) close(end);
  }
  close(text.length);
  return spans;
}

function endsSentence(text: string, start: number, end: number, stops: string, quoted: boolean): boolean {
  if (/[。！？]/.test(stops)) return true;
  const before = text.slice(Math.max(0, start - LONGEST_ABBREVIATION), start);
  const after = text.slice(end, end + 4);
  if (!/^\s/.test(after) && !(/\p{Ll}{2}$/u.test(before) && /^(?:\p{Lu}\p{Ll}|I\b)/u.test(after))) return false;
  if (stops === '.' && !quoted) {
    if (LEADS_ON.test(before) || INITIAL.test(before)) return false;
    if (/\bno$/i.test(before)) return !/^\s*\d/.test(after);
    return !MAY_END.test(before) || /^\s*["“]?\p{Lu}/u.test(after);
  }
  // An ellipsis or a quotation that runs on in lower case is part of a longer sentence.
  return !((quoted || /\.\.|…/.test(stops)) && /^\s*\p{Ll}/u.test(after));
}
