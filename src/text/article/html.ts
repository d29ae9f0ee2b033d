import { Parser } from 'htmlparser2';
import { isBlockElement } from '../clean.js';
import { type Block, countLineBreaks, LINE_BREAK, type Piece, piecesOf } from './block.js';

const UNSEEN = new Set(['script', 'style', 'template']);
/** Search results and shared links show these, so they are part of what is published. */
const SHOWN_METADATA = /(?:^|:)(?:description|title)$/i;

/** The wording that readers meet: text, the descriptions of images, and the page's summaries. */
export function htmlBlocks(source: string, firstLine = 1): Block[] {
  const blocks: Piece[][] = [];
  let current: Piece[] = [];
  let unseenDepth = 0;
  let [position, line] = [0, firstLine];
  const lineNow = (): number => {
    line += countLineBreaks(source.slice(position, parser.startIndex));
    position = Math.max(position, parser.startIndex);
    return line;
  };
  const endBlock = (): void => {
    if (current.length > 0) blocks.push(current);
    current = [];
  };
  const parser = new Parser({
    onopentag(name, attributes): void {
      if (UNSEEN.has(name)) unseenDepth++;
      if (name === 'br') current.push({ text: LINE_BREAK, line: lineNow() });
      else if (isBlockElement(name)) endBlock();
      const isSummary = name === 'meta' && SHOWN_METADATA.test(attributes.name ?? attributes.property ?? '');
      const described = isSummary ? attributes.content : attributes.alt;
      if (described) blocks.push(piecesOf(described, lineNow()));
    },
    onclosetag(name): void {
      if (UNSEEN.has(name)) unseenDepth--;
      if (name !== 'br' && isBlockElement(name)) endBlock();
    },
    ontext(text): void {
      if (unseenDepth === 0) for (const piece of piecesOf(text, lineNow())) current.push(piece);
    },
  });
  parser.end(source);
  endBlock();
  return blocks;
}
