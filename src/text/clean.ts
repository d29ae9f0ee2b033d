import { decodeHTMLStrict } from 'entities/decode';
import { mendMojibake } from './mojibake.js';

const BLOCK_ELEMENTS =
  'address|article|aside|blockquote|body|br|caption|center|dd|details|div|dl|dt|fieldset|figcaption|figure|footer|form|' +
  'h[1-6]|head|header|hr|html|li|main|nav|ol|p|pre|section|summary|table|tbody|td|tfoot|th|thead|title|tr|ul';
const INLINE_ELEMENTS =
  'a|abbr|audio|b|base|bdi|big|button|cite|code|col|colgroup|del|em|embed|font|i|iframe|img|input|ins|kbd|label|link|' +
  'mark|meta|noscript|o:p|option|path|picture|q|s|script|select|small|source|span|strike|strong|style|sub|sup|svg|' +
  'textarea|time|tt|u|var|video|wbr';

const BLOCK = new RegExp(`^(?:${BLOCK_ELEMENTS})$`, 'i');
const VALUED_ATTRIBUTE = String.raw`[\w:@.-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+)`;
const BARE_ATTRIBUTE = String.raw`(?:data-[\w-]+|allowfullscreen|async|checked|controls|defer|disabled|hidden|itemscope|nowrap|selected)`;

/** Only real elements with well-formed attributes count, which leaves `<sigh>`, `<i want out>` and `a<b and c>d` alone. */
const MARKUP = new RegExp(
  String.raw`<(/?)(${BLOCK_ELEMENTS}|${INLINE_ELEMENTS})(?:\s+(?:${VALUED_ATTRIBUTE}|${BARE_ATTRIBUTE})){0,64}\s*/?>` +
    String.raw`|<!--|<(?:!doctype|\?xml)[^<>]*>`,
  'gi',
);

/** What ends the markup whose content no reader sees. */
const HIDDEN_UNTIL = new Map([
  ['<!--', /-->/g],
  ['script', /<\/script\s*>/gi],
  ['style', /<\/style\s*>/gi],
]);

const MAY_NEED_CLEANING = /[<&ÂÃâïð\u00a0\u200b\ufeff]/;
/** Scraped posts are often escaped twice, as in `&amp;gt;`. */
const ESCAPED_AGAIN = /&(?:amp;)+(?=#?\w+;)/g;

/** Strips HTML, decodes entities and mends mojibake. Emoji, hashtags, `<3` and `a < b` stay, and text with no markup is returned as it is. */
export function cleanText(text: string): string {
  if (!MAY_NEED_CLEANING.test(text)) return text;
  const stripped = text.includes('<') ? stripMarkup(text) : text;
  return decodeHTMLStrict(mendMojibake(stripped).replace(ESCAPED_AGAIN, '&'))
    .replace(/[\u200b\ufeff]/g, '')
    .replaceAll('\u00a0', ' ');
}

export function isBlockElement(name: string): boolean {
  return BLOCK.test(name);
}

function stripMarkup(text: string): string {
  const blocks = [''];
  const neverClosed = new Set<RegExp>();
  let position = 0;
  MARKUP.lastIndex = 0;
  for (let found = MARKUP.exec(text); found; found = MARKUP.exec(text)) {
    const [markup, closing, element = markup] = found;
    const closer = closing ? undefined : HIDDEN_UNTIL.get(element.toLowerCase());
    if (closer) {
      closer.lastIndex = MARKUP.lastIndex;
      // Without its closer, `<!--` or `<script>` is something that a person typed, and the rest is still their post.
      if (neverClosed.has(closer) || !closer.test(text)) {
        neverClosed.add(closer);
        continue;
      }
      MARKUP.lastIndex = closer.lastIndex;
    }
    blocks[blocks.length - 1] += text.slice(position, found.index);
    if (isBlockElement(element)) blocks.push('');
    position = MARKUP.lastIndex;
  }
  if (position === 0) return text;
  blocks[blocks.length - 1] += text.slice(position);
  return blocks
    .map((block) => block.trim())
    .filter(Boolean)
    .join('\n');
}
