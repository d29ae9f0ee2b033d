import type { Span } from '../text/span.js';

/** Puts `text` in the place of a span. An empty span inserts, and an empty text deletes. */
export interface Edit extends Span {
  readonly text: string;
  /** Set by the meaning check. */
  readonly drifts?: boolean;
}

/** Applies edits that are in order and apart. With `within`, gives only that stretch, which must hold them all. */
export function applyEdits(
  text: string,
  edits: readonly Edit[],
  within: Span = { start: 0, end: text.length },
): string {
  let edited = '';
  let position = within.start;
  for (const edit of edits) {
    edited += text.slice(position, edit.start) + edit.text;
    position = edit.end;
  }
  return edited + text.slice(position, within.end);
}

const DRAWS_A_COPY = 8;

/** Draws until there are `copies` different drafts, or it is plain that there are no more. */
export function distinctDrafts(text: string, copies: number, draw: () => readonly Edit[]): (readonly Edit[])[] {
  const seen = new Set([text]);
  const drafts: (readonly Edit[])[] = [];
  for (let drawn = 0; drafts.length < copies && drawn < DRAWS_A_COPY * (copies + 1); drawn++) {
    const draft = draw();
    const child = applyEdits(text, draft);
    if (!seen.has(child)) drafts.push(draft);
    seen.add(child);
  }
  return drafts;
}
