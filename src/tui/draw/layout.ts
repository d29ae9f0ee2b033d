import { range, sum } from '../../base/collections.js';
import { dim, fit, highlight, type Line, type Style, styled, widthOf } from './text.js';

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface PanelLook extends Size {
  readonly title?: Line;
  /** Set into the lower border, on the right. */
  readonly footer?: Line;
  readonly focused?: boolean;
}

/** The room inside a panel's border and padding. */
export function inside({ width, height }: Size): Size {
  return { width: Math.max(1, width - 4), height: Math.max(0, height - 2) };
}

export function panel(look: PanelLook, content: readonly Line[]): Line[] {
  const { width, height } = inside(look);
  const border = (text: string): Line => styled(look.focused ? 'accent' : 'dim', text);
  const inset = (text: Line): Line => text && [' ', fit(text, Math.min(widthOf(text), width - 2)), ' '];
  const rule = (text: Line): string => '─'.repeat(Math.max(0, width - widthOf(text)));
  const title = inset(look.title && styled('bold', look.title));
  const footer = inset(look.footer && dim(look.footer));
  const side = border('│');
  return [
    [border('╭─'), title, border(`${rule(title)}─╮`)],
    ...range(height).map((row) => [side, ' ', fit(content[row], width), ' ', side]),
    [border(`╰─${rule(footer)}`), footer, border('─╯')],
  ];
}

/** Sets panels side by side. */
export function beside(...blocks: readonly (readonly Line[])[]): Line[] {
  return range(Math.max(...blocks.map((block) => block.length))).map((row) => blocks.map((block) => block[row]));
}

/** Divides a size into a left part of this width and the rest. */
export function splitAcross({ width, height }: Size, left: number): [Size, Size] {
  return [
    { width: Math.round(left), height },
    { width: width - Math.round(left), height },
  ];
}

/** Divides a size into an upper part of this height and the rest. */
export function splitDown({ width, height }: Size, upper: number): [Size, Size] {
  return [
    { width, height: Math.round(upper) },
    { width, height: height - Math.round(upper) },
  ];
}

/** One part at each end of a line. The left gives way. */
export function spread(left: Line, right: Line, width: number): Line {
  const used = widthOf(right);
  return used === 0 ? fit(left, width) : [fit(left, width - used - 1), ' ', right];
}

export function alignRight(line: Line, width: number): Line {
  return [' '.repeat(Math.max(0, width - widthOf(line))), line];
}

/** Lines up columns. Those from `rightFrom` on go to the right, and the first gives way if the table is too wide. */
export function table(rows: readonly (readonly Line[])[], width: number, rightFrom = Number.POSITIVE_INFINITY): Line[] {
  const count = Math.max(0, ...rows.map((row) => row.length));
  const widths = range(count).map((column) => Math.max(...rows.map((row) => widthOf(row[column]))));
  const spare = width - sum(widths) - 2 * (count - 1);
  if (spare < 0) widths[0] = Math.max(Math.min(widths[0]!, 12), widths[0]! + spare);
  return rows.map((row) =>
    widths.map((cells, column) => [
      column > 0 && '  ',
      column >= rightFrom ? alignRight(row[column], cells) : fit(row[column], cells),
    ]),
  );
}

/** The first row to show, so that the cursor stays near the middle. */
export function topRow(cursor: number, count: number, height: number): number {
  return Math.max(0, Math.min(cursor - (height >> 1), count - height));
}

/** The rows of a list that fit, with the cursor's highlighted. Only those rows are drawn. */
export function listRows(count: number, cursor: number, { width, height }: Size, rowAt: (row: number) => Line): Line[] {
  const top = topRow(cursor, count, height);
  return range(Math.max(0, Math.min(height, count - top))).map((offset) =>
    top + offset === cursor ? highlight(rowAt(cursor), width) : rowAt(top + offset),
  );
}

export function bar(share: number, width: number, style: Style = 'accent'): Line {
  const filled = Math.round(Math.max(0, Math.min(1, share || 0)) * width);
  return [styled(style, '━'.repeat(filled)), dim('─'.repeat(Math.max(0, width - filled)))];
}
