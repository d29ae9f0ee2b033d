import stringWidth from 'string-width';
import { sum } from '../../base/collections.js';
import { printable } from '../../base/display.js';

const ATTRIBUTES = { bold: 1, dim: 2, underline: 4, inverse: 7, strike: 9 };
const COLOURS = { bad: 31, good: 32, warn: 33, info: 35, accent: 36 };
const CODES: Partial<Record<Style, number>> = process.env.NO_COLOR ? ATTRIBUTES : { ...ATTRIBUTES, ...COLOURS };

export type Style = keyof typeof ATTRIBUTES | keyof typeof COLOURS;

export interface Span {
  readonly text: string;
  readonly styles: readonly Style[];
}

/** Styles travel beside the text and never inside it, so no text can pass for an escape sequence. */
export type Line = string | Span | false | undefined | readonly Line[];

/** Latin letters, punctuation, boxes, blocks and braille: one cell each, which spares the slow general measure. */
const NARROW = /^[ -~\u00a0-\u00ac\u00ae-\u02ff\u2010-\u2027\u203a\u2190-\u2193\u2500-\u25cf\u2713\u2800-\u28ff]*$/;
/** More than the code units of any character that fills a cell. */
const UNITS_A_CELL = 16;
/** The same rows and characters are measured again for every frame. */
const measured = new Map<string, number>();
const MOST_MEASURED = 4096;
const segmenter = new Intl.Segmenter('en');

export function graphemesOf(text: string): string[] {
  return NARROW.test(text) ? [...text] : Array.from(segmenter.segment(text), ({ segment }) => segment);
}

function cellsOf(text: string): number {
  if (NARROW.test(text)) return text.length;
  if (!measured.has(text)) {
    if (measured.size >= MOST_MEASURED) measured.clear();
    const graphemes = graphemesOf(text);
    measured.set(text, graphemes.length > 1 ? sum(graphemes.map(cellsOf)) : stringWidth(text));
  }
  return measured.get(text)!;
}

function spansOf(line: Line): Span[] {
  if (!line) return [];
  if (typeof line === 'string') return [{ text: line, styles: [] }];
  return 'text' in line ? [line] : line.flatMap(spansOf);
}

function onOneLine(text: string): string {
  return printable(text.replace(/\r?\n|[\t\u2028\u2029]/g, ' '));
}

export function styled(style: Style | undefined, ...parts: readonly Line[]): Span[] {
  return spansOf(parts).map(({ text, styles }) => ({ text, styles: style ? [...styles, style] : styles }));
}

export function dim(...parts: readonly Line[]): Span[] {
  return styled('dim', parts);
}

export function bold(...parts: readonly Line[]): Span[] {
  return styled('bold', parts);
}

export function plainText(line: Line): string {
  return spansOf(line)
    .map(({ text }) => text)
    .join('');
}

export function widthOf(line: Line): number {
  return cellsOf(onOneLine(plainText(line)));
}

/** The longest start of a text that fits in so many cells. */
function headOf(text: string, cells: number): string {
  if (NARROW.test(text)) return text.slice(0, Math.max(0, cells));
  if (text.length <= cells * 2 && cellsOf(text) <= cells) return text;
  let room = cells;
  for (const { segment, index } of segmenter.segment(text.slice(0, (cells + 1) * UNITS_A_CELL))) {
    room -= cellsOf(segment);
    if (room < 0) return text.slice(0, index);
  }
  return text.slice(0, cells * UNITS_A_CELL);
}

/** Pads or cuts a line to exactly this width. */
export function fit(line: Line, width: number): Span[] {
  const fitted: Span[] = [];
  let room = Math.max(0, width);
  for (const span of spansOf(line)) {
    const whole = onOneLine(span.text.slice(0, (room + 1) * UNITS_A_CELL));
    const text = headOf(whole, room);
    fitted.push({ text, styles: span.styles });
    room -= cellsOf(text);
    if (text.length < whole.length) return width > 0 ? [...withoutLastCell(fitted, room), ...dim('…')] : [];
  }
  return room > 0 ? [...fitted, { text: ' '.repeat(room), styles: [] }] : fitted;
}

/** Makes room for an ellipsis in spans that leave `spare` cells empty. */
function withoutLastCell(spans: readonly Span[], spare: number): Span[] {
  if (spare > 0) return [...spans, { text: ' '.repeat(spare - 1), styles: [] }];
  const last = spans.findLastIndex(({ text }) => cellsOf(text) > 0);
  const { text, styles } = spans[last]!;
  const cells = cellsOf(text) - 1;
  const head = headOf(text, cells);
  return [...spans.slice(0, last), { text: head + ' '.repeat(cells - cellsOf(head)), styles }];
}

/** Breaks a line at its line feeds, and between words. It stops at `most` lines, so a long post costs no more than a short one. */
export function wrap(line: Line, width: number, most = Number.POSITIVE_INFINITY): Line[] {
  const full = Math.max(2, width);
  const lines: Span[][] = [[]];
  let room = full;
  const breakLine = (): void => {
    lines.push([]);
    room = full;
  };
  for (const { text, styles } of spansOf(line)) {
    for (const [piece] of text.matchAll(/\r?\n|[ \t]+|(?:[^ \t\r\n]|\r(?!\n)){1,2000}/gu)) {
      if (lines.length > most) return lines.slice(0, most);
      let word = onOneLine(piece);
      const cells = cellsOf(word);
      if (piece.endsWith('\n') || (cells > room && word.trim() === '')) {
        breakLine();
        continue;
      }
      if (cells > room && cells <= full) breakLine();
      while (word !== '') {
        const head = headOf(word, room) || (room === full ? [...word][0]! : '');
        lines.at(-1)!.push({ text: head, styles });
        room -= cellsOf(head);
        word = word.slice(head.length);
        if (word !== '') breakLine();
      }
    }
  }
  return lines.slice(0, most);
}

/** The row under the cursor. It shows without colour too. */
export function highlight(line: Line, width: number): Span[] {
  return styled('inverse', styled('accent', plainText(fit(line, width))));
}

/** The only place where a line becomes bytes for the terminal. */
export function paint(line: Line, width: number): string {
  const painted = fit(line, width).map(({ text, styles }) => {
    const opening = styles.map((style) => (CODES[style] ? `\x1b[${CODES[style]}m` : '')).join('');
    return opening && text ? `${opening}${text}\x1b[0m` : text;
  });
  return painted.join('');
}
