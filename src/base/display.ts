import stringWidth from 'string-width';

/** Control characters but tab and line feed, and the marks that reorder a line. */
const UNPRINTABLE = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Makes text safe for a terminal: an escape sequence is shown and not obeyed. The result is still valid JSON if the text was. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function formatCount(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function formatDuration(seconds: number): string {
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole} s`;
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  return `${Math.floor(whole / 3600)} h ${Math.floor((whole % 3600) / 60)} min`;
}

/** Lines up plain-text columns. Numbers go to the right, with thousands marks; the first row is usually a header. */
export function formatTable(rows: readonly (readonly (string | number)[])[]): string {
  const cells = rows.map((row) => row.map((cell) => (typeof cell === 'number' ? formatCount(cell) : printable(cell))));
  const widths: number[] = [];
  const numeric: boolean[] = [];
  rows.forEach((row, line) => {
    row.forEach((cell, column) => {
      widths[column] = Math.max(widths[column] ?? 0, stringWidth(cells[line]![column]!));
      numeric[column] ||= typeof cell === 'number';
    });
  });
  const pad = (cell: string, column: number): string => {
    const gap = ' '.repeat(widths[column]! - stringWidth(cell));
    return numeric[column] ? gap + cell : cell + gap;
  };
  return cells.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}
