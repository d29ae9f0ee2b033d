let segmenter: Intl.Segmenter | undefined;

/** Far more than the longest emoji sequence. `Intl.Segmenter` is slow on a long text, so it sees only this much. */
const CONTEXT = 256;
const FIRST_COMBINING_MARK = 0x300;

/** The last offset, at or before `offset`, where a text can be cut without splitting a character as readers see it. */
export function graphemeBoundary(text: string, offset: number): number {
  if (offset <= 0 || offset >= text.length) return Math.max(0, Math.min(offset, text.length));
  const plain = text.charCodeAt(offset) < FIRST_COMBINING_MARK && text.charCodeAt(offset - 1) < FIRST_COMBINING_MARK;
  if (plain && text[offset] !== '\n') return offset;
  const from = Math.max(0, offset - CONTEXT);
  segmenter ??= new Intl.Segmenter('en', { granularity: 'grapheme' });
  return from + segmenter.segment(text.slice(from, offset + 2)).containing(offset - from)!.index;
}
