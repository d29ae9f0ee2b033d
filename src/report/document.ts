import { formatCount, formatTable } from '../base/display.js';
import { formatScore } from '../evaluate/summary.js';

/** A measured figure, with its 95% interval if it has one. */
export interface Score {
  readonly value: number | null;
  readonly low?: number | null;
  readonly high?: number | null;
}

/** A plain number is a count. */
export type Cell = string | number | Score | null;

export interface Table {
  /** What `--table` calls it. */
  readonly name: string;
  readonly caption: string;
  readonly header: readonly string[];
  readonly rows: readonly (readonly Cell[])[];
}

export type Chart = { readonly caption: string; readonly x: string } & (
  | {
      readonly kind: 'curves';
      readonly y: string;
      readonly points: readonly (Score & { readonly series: string; readonly x: number })[];
      /** Drawn as dashed lines across the chart. */
      readonly levels: readonly { readonly name: string; readonly value: number }[];
    }
  | {
      readonly kind: 'intervals';
      readonly rows: readonly (Score & { readonly name: string; readonly series: string })[];
    }
  | {
      readonly kind: 'bars';
      readonly y: string;
      readonly bars: readonly { readonly bin: string; readonly series: string; readonly value: number }[];
    }
);

/** In a paragraph or a list, `backticks` mark code. All else is plain text. */
export type Block =
  string | { readonly list: readonly string[] } | { readonly table: Table } | { readonly chart: Chart };

export interface Section {
  readonly heading: string;
  readonly blocks: readonly Block[];
}

/** What a report says, in no format yet. */
export interface Report {
  readonly title: string;
  readonly sections: readonly Section[];
}

/** Leaves out the blocks that do not apply, and tables and lists with nothing in them. */
export function section(heading: string, ...given: readonly (Block | false | null | undefined)[]): Section[] {
  const blocks = given.filter((block): block is Block => {
    if (!block || typeof block === 'string') return Boolean(block);
    return 'table' in block ? block.table.rows.length > 0 : !('list' in block) || block.list.length > 0;
  });
  return blocks.length > 0 ? [{ heading, blocks }] : [];
}

export function table(name: string, caption: string, header: Table['header'], rows: Table['rows']): { table: Table } {
  return { table: { name, caption, header, rows } };
}

export function tablesOf({ sections }: Report): Table[] {
  return sections.flatMap(({ blocks }) =>
    blocks.flatMap((block) => (typeof block === 'object' && 'table' in block ? block.table : [])),
  );
}

export function isScore(cell: Cell | undefined): cell is Score {
  return typeof cell === 'object' && cell !== null;
}

export function isNumeric({ rows }: Table, column: number): boolean {
  return rows.some((row) => typeof row[column] === 'number' || isScore(row[column]));
}

export function cellParts(cell: Cell): [text: string, interval?: string] {
  if (!isScore(cell)) return [typeof cell === 'number' ? formatCount(cell) : (cell ?? '')];
  const { value, low = null, high = null } = cell;
  const text = value !== null && value >= 10 ? value.toFixed(1) : formatScore(value);
  return low === null || high === null ? [text] : [text, `${formatScore(low)} to ${formatScore(high)}`];
}

export function cellText(cell: Cell): string {
  const [text, interval] = cellParts(cell);
  return interval ? `${text} (${interval})` : text;
}

/** For the terminal. */
export function tableText({ header, rows }: Table): string {
  return formatTable([
    header,
    ...rows.map((row) => row.map((cell) => (typeof cell === 'number' ? cell : cellText(cell)))),
  ]);
}

/** Puts plain text and the code within it through their own escapes. */
export function withCode(text: string, plain: (text: string) => string, code: (text: string) => string): string {
  return text
    .split(/`([^`\n]+)`/)
    .map((part, index) => (index % 2 === 0 ? plain(part) : code(part)))
    .join('');
}
