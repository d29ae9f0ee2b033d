/** A piece of an article's wording that lies on one line of its file. */
export interface Piece {
  readonly text: string;
  readonly line: number;
}

/** A paragraph, heading or cell. No sentence runs from one into the next. */
export type Block = readonly Piece[];

/** A break that the writer asked for. It ends a sentence, unless the words run on in lower case. */
export const LINE_BREAK = '\u2028';

export function countLineBreaks(text: string): number {
  return text.split('\n').length - 1;
}

/** Text in which a line break is only a space. */
export function piecesOf(text: string, firstLine: number): Piece[] {
  return text.split('\n').map((part, index) => ({ text: index > 0 ? ` ${part}` : part, line: firstLine + index }));
}
