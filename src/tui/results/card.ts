import type { MarkedToken, Token } from 'marked';
import { bold, type Line, styled } from '../draw/text.js';

function lineOf(tokens: readonly Token[]): Line {
  return (tokens as MarkedToken[]).map((token) => {
    if (token.type === 'heading') return [styled('accent', bold(token.text)), '\n'];
    if (token.type === 'paragraph') return [lineOf(token.tokens), '\n\n'];
    if (token.type === 'list') return [token.items.map((item) => ['• ', lineOf(item.tokens), '\n']), '\n'];
    if (token.type === 'code') return [token.text, '\n\n'];
    if (token.type === 'strong') return bold(lineOf(token.tokens));
    if (token.type === 'text') return token.tokens ? lineOf(token.tokens) : token.raw.replaceAll('\n', ' ');
    return token.type === 'codespan' ? token.text : token.raw.trim();
  });
}

/** A classifier's card, from Markdown to text that wraps at the terminal's width. */
export async function cardLine(markdown: string): Promise<Line> {
  return lineOf((await import('marked')).lexer(markdown));
}
