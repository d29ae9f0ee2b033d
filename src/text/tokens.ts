import { type ProtectedKind, protectedSpans } from './protected-spans.js';
import type { Span } from './span.js';

export type TokenKind = 'word' | 'number' | 'emoji' | 'punctuation' | ProtectedKind;

export interface Token extends Span {
  readonly text: string;
  /** For comparing: a word in lower case with no apostrophes or accents, so that `Don’t` and `dont` are the same. */
  readonly normal: string;
  readonly kind: TokenKind;
}

const EMOJI_PART = String.raw`\p{Extended_Pictographic}[\p{Emoji_Modifier}\ufe0f\u{e0020}-\u{e007f}]*`;

/** A contraction is one word, and a hyphen is punctuation. Marks that repeat, such as `...`, are one token. */
const TOKEN = new RegExp(
  String.raw`(\p{Regional_Indicator}{1,2}|[\d#*]\ufe0f?\u20e3|${EMOJI_PART}(?:\u200d${EMOJI_PART})*)` +
    String.raw`|(\d+(?:[.,:]\d+)*(?![\p{L}\p{N}]))` +
    String.raw`|([\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:['’ʼ‘´\x60]\p{L}[\p{L}\p{M}]*)*)` +
    String.raw`|(\S)\4*`,
  'uy',
);

const SPACE = 0x20;

/** Splits a text into tokens. They are in order, never overlap, and cover everything but white space. */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  let position = 0;
  for (const { start, end, kind } of protectedSpans(text)) {
    addTokens(tokens, text.slice(0, start), position);
    const whole = text.slice(start, end);
    tokens.push({ text: whole, normal: whole.toLowerCase(), kind, start, end });
    position = end;
  }
  addTokens(tokens, text, position);
  return tokens;
}

function addTokens(tokens: Token[], text: string, from: number): void {
  for (let start = from; start < text.length;) {
    const token = plainWordAt(text, start) ?? tokenAt(text, start);
    if (token) tokens.push(token);
    start = token ? token.end : start + 1;
    if (text.charCodeAt(start) === SPACE) start++;
  }
}

/** Most tokens are a few ASCII letters before a space or a stop, and need no Unicode expression. */
function plainWordAt(text: string, start: number): Token | undefined {
  let end = start;
  let lowerCase = true;
  for (; end < text.length; end++) {
    const code = text.charCodeAt(end);
    if (code >= 0x61 && code <= 0x7a) continue;
    if (code >= 0x41 && code <= 0x5a) lowerCase = false;
    else if (code === SPACE || code === 0x2c || code === 0x2e) break;
    else return undefined;
  }
  if (end === start) return undefined;
  const word = text.slice(start, end);
  return { text: word, normal: lowerCase ? word : word.toLowerCase(), kind: 'word', start, end };
}

function tokenAt(text: string, start: number): Token | undefined {
  TOKEN.lastIndex = start;
  const found = TOKEN.exec(text);
  if (!found) return undefined;
  const [whole, emoji, number, word, mark] = found;
  const kind = word ? 'word' : number ? 'number' : emoji ? 'emoji' : 'punctuation';
  return { text: whole, normal: word ? normalWord(word) : (mark ?? whole), kind, start, end: start + whole.length };
}

function normalWord(word: string): string {
  const bare = word.replace(/['’ʼ‘´`]/g, '');
  return (/^\w*$/.test(bare) ? bare : bare.normalize('NFKD').replace(/[\u0300-\u036f]/g, '')).toLowerCase();
}
