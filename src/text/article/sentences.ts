import { sentenceSpans } from '../sentences.js';
import { type Block, LINE_BREAK } from './block.js';
import type { ArticleFormat } from './formats.js';
import { plainBlocks } from './plain.js';

export interface ArticleSentence {
  /** The line of the file on which the sentence begins, from 1. */
  readonly line: number;
  readonly text: string;
}

const RUNS_ON = new RegExp(String.raw`${LINE_BREAK}(?=\s{0,80}\p{Ll})`, 'gu');

/** An article's sentences in order, without their markup. */
export async function articleSentences(written: string, format: ArticleFormat): Promise<ArticleSentence[]> {
  const source = written.replace(/\r\n?/g, '\n');
  const blocks =
    format === 'text'
      ? plainBlocks(source)
      : format === 'html'
        ? (await import('./html.js')).htmlBlocks(source)
        : (await import('./markdown.js')).markdownBlocks(source);
  return blocks.flatMap(sentencesOf).sort((first, second) => first.line - second.line);
}

function sentencesOf(block: Block): ArticleSentence[] {
  const whole = block
    .map(({ text }) => text)
    .join('')
    .replace(RUNS_ON, ' ');
  let piece = -1;
  let pieceEnd = 0;
  return sentenceSpans(whole)
    .map(({ start, end }) => {
      while (pieceEnd <= start) pieceEnd += block[++piece]!.text.length;
      return { line: block[piece]!.line, text: whole.slice(start, end).replace(/\s+/g, ' ') };
    })
    .filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
}
