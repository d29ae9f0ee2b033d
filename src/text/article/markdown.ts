import { Lexer, type MarkedToken, Parser, type Token } from 'marked';
import { Failure } from '../../base/errors.js';
import { type Block, countLineBreaks } from './block.js';
import { htmlBlocks } from './html.js';
import { plainBlocks } from './plain.js';

const FRONT_MATTER = /^---\n(?:[\w -]+:.*\n|[ -] .*\n)+---\n/;

export function markdownBlocks(source: string): Block[] {
  const frontMatter = FRONT_MATTER.exec(source)?.[0] ?? '';
  const fields = frontMatter.split('\n').map((text, index) => [{ text, line: index + 1 }]);
  try {
    return [...fields, ...blocksOf(new Lexer().lex(source.slice(frontMatter.length)), fields.length)];
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new Failure('The Markdown is nested too deeply to read. Screen it with --format text.');
  }
}

/** marked gives no positions, but each token's raw text keeps its line breaks, also inside lists and quotations. */
function blocksOf(tokens: readonly Token[], firstLine: number): Block[] {
  let line = firstLine;
  return tokens.flatMap((token) => {
    const blocks = blocksOfToken(token as MarkedToken, line);
    line += countLineBreaks(token.raw);
    return blocks;
  });
}

function blocksOfToken(token: MarkedToken, line: number): Block[] {
  const inline = (tokens: Token[], at: number): Block[] => htmlBlocks(Parser.parseInline(tokens), at);
  switch (token.type) {
    case 'heading':
    case 'paragraph':
    case 'text':
      return inline(token.tokens ?? [token], line);
    case 'blockquote':
    case 'list_item':
      return blocksOf(token.tokens, line);
    case 'list':
      return blocksOf(token.items, line);
    case 'table':
      return [token.header, [], ...token.rows].flatMap((cells, row) =>
        cells.flatMap((cell) => inline(cell.tokens, line + row)),
      );
    case 'code':
      return plainBlocks(token.text, token.codeBlockStyle === 'indented' ? line : line + 1);
    case 'html':
      return htmlBlocks(token.raw, line);
    default:
      return [];
  }
}
