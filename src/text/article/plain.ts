import { cleanText } from '../clean.js';
import type { Block, Piece } from './block.js';

const ENDS_A_SENTENCE = /[.!?…:]["'”’)\]*]*$/;
const CANNOT_END_ONE = /(?:,|\b(?:a|an|and|the|of|by|to|in|into|from|with|at|was|were|had|his|their|that))$/;
const OPENS_AN_ITEM = /^(?:[-*•#>]|\d+[.)])+\s/;
const LONGEST_ENDING = 12;

/** A line is a block, such as a headline, unless its paragraph was wrapped to a width and it runs on. */
export function plainBlocks(source: string, firstLine = 1): Block[] {
  const paragraphs: Piece[][] = [[]];
  source.split('\n').forEach((written, index) => {
    const text = cleanText(written).trim();
    if (text) paragraphs.at(-1)!.push({ text, line: firstLine + index });
    else paragraphs.push([]);
  });
  return paragraphs.flatMap(unwrap);
}

function unwrap(lines: readonly Piece[]): Block[] {
  const endingOf = (index: number): string => lines[index]!.text.slice(-LONGEST_ENDING);
  const mayRunOn = lines.map(
    (_, index) =>
      index + 1 < lines.length && !ENDS_A_SENTENCE.test(endingOf(index)) && !OPENS_AN_ITEM.test(lines[index + 1]!.text),
  );
  const plainlyRunsOn = mayRunOn.map(
    (may, index) => may && (/^\p{Ll}/u.test(lines[index + 1]!.text) || CANNOT_END_ONE.test(endingOf(index))),
  );
  const width = plainlyRunsOn.includes(true)
    ? lines.reduce((widest, { text }) => Math.max(widest, text.length), 0)
    : Number.POSITIVE_INFINITY;
  const blocks: Piece[][] = [[]];
  lines.forEach(({ text, line }, index) => {
    blocks.at(-1)!.push({ text: `${text} `, line });
    const isFull = mayRunOn[index] && text.length + lines[index + 1]!.text.search(/\s|$/) >= width;
    if (!plainlyRunsOn[index] && !isFull) blocks.push([]);
  });
  return blocks;
}
