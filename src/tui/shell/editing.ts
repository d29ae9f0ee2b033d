import { dim, graphemesOf, type Line, styled, widthOf } from '../draw/text.js';
import type { Key } from './keys.js';

/** A line of text being typed, as the parts on each side of the caret. */
export interface Typed {
  readonly before: string;
  readonly after: string;
}

export function typed(text = ''): Typed {
  return { before: text, after: '' };
}

export function textOf({ before, after }: Typed): string {
  return before + after;
}

/** What a key makes of the text, or nothing if it is not an editing key. */
export function edit({ before, after }: Typed, { name, text }: Key): Typed | undefined {
  if (text !== undefined) return { before: before + text.replace(/[\r\n]+$/, '').replace(/[\r\n\t]+/g, ' '), after };
  const last = graphemesOf(before.slice(-64)).at(-1) ?? '';
  const next = graphemesOf(after.slice(0, 64))[0] ?? '';
  const shorter = before.slice(0, before.length - last.length);
  switch (name) {
    case 'left':
      return { before: shorter, after: last + after };
    case 'right':
      return { before: before + next, after: after.slice(next.length) };
    case 'backspace':
      return { before: shorter, after };
    case 'delete':
      return { before, after: after.slice(next.length) };
    case 'home':
    case 'ctrl+a':
      return { before: '', after: before + after };
    case 'end':
      return typed(before + after);
    case 'ctrl+u':
      return typed();
    case 'ctrl+w':
      return { before: before.replace(/[^ /]*[ /]*$/, ''), after };
    default:
      return undefined;
  }
}

/** A screen's `typing`, for one piece of text. */
export function typingInto(current: Typed, change: (next: Typed) => void): (key: Key) => boolean {
  return (key) => {
    const next = edit(current, key);
    if (next) change(next);
    return next !== undefined;
  };
}

/** The text with its caret, scrolled so that the caret is within `width`. */
export function inputLine({ before, after }: Typed, width: number, placeholder = ''): Line {
  const shown = graphemesOf(before.slice(-width * 2));
  let room = width - 3;
  const cut = shown.findLastIndex((grapheme) => {
    room -= widthOf(grapheme);
    return room < 0;
  });
  const head = shown.slice(cut + 1).join('');
  const rest = before + after === '' ? placeholder : after;
  const caret = graphemesOf(rest.slice(0, 64))[0];
  const tail = styled(rest === after ? undefined : 'dim', rest.slice(caret?.length));
  return [head !== before && dim('…'), head, styled('inverse', caret ?? ' '), tail];
}
