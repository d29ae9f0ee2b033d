import type { Span } from './span.js';

export type ProtectedKind = 'url' | 'email' | 'handle' | 'hashtag';

/** Text that means something only while it stays whole. */
export interface ProtectedSpan extends Span {
  readonly kind: ProtectedKind;
}

const URL_REST = String.raw`(?:[^\s<>"()\[\]]|\([^\s<>"()]{0,200}\))*`;
const DOMAIN_ENDINGS = 'com|org|net|edu|gov|io|ly|info|co|uk|ca|au';

const PROTECTED = new RegExp(
  String.raw`(?<![\p{L}\p{N}_])(?:` +
    String.raw`(?<email>[\w.+-]{1,64}@(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24})` +
    String.raw`|(?<url>(?:https?://|www\.)${URL_REST}|(?:[a-z\d-]{1,63}\.){1,4}(?:${DOMAIN_ENDINGS})\b(?:/${URL_REST})?)` +
    String.raw`|(?<handle>@\w+(?:\.\w+)*|(?<!/)/?[ur]/[\w-]{2,}))` +
    String.raw`|(?<!&)#\p{N}*[\p{L}_][\p{L}\p{M}\p{N}_]*`,
  'giu',
);
const MAY_HOLD_ONE = new RegExp(String.raw`[@#/]|www\.|\.(?:${DOMAIN_ENDINGS})\b`, 'i');
const CLOSES_A_SENTENCE = `.,;:!?'’”*`;

/** URLs, email addresses, handles (`@name`, `u/name`, `r/name`) and hashtags, in order. */
export function protectedSpans(text: string): ProtectedSpan[] {
  if (!MAY_HOLD_ONE.test(text)) return [];
  return Array.from(text.matchAll(PROTECTED), ({ 0: found, index: start, groups }) => {
    const kind = (['email', 'url', 'handle'] as const).find((name) => groups![name]) ?? 'hashtag';
    let end = start + found.length;
    while (CLOSES_A_SENTENCE.includes(text[end - 1]!)) end--;
    return { start, end, kind };
  });
}
