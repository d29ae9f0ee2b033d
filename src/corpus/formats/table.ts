export const FORMATS = ['csv', 'tsv', 'jsonl', 'json', 'xlsx', 'parquet', 'lines'] as const;
export type Format = (typeof FORMATS)[number];

/** How to read a file. What is left out is worked out from the file. */
export interface FileSettings {
  /** The columns that hold a post, by name or by number from 1. */
  readonly text?: readonly string[];
  readonly format?: Format;
  readonly encoding?: string;
  readonly sheet?: string;
  readonly noHeader?: boolean;
  readonly noQuoting?: boolean;
}

export interface Row {
  /** Counted from 1, as a spreadsheet or an editor shows it. */
  readonly number: number;
  readonly cells: readonly unknown[];
}

/** Starts again from the top each time that it is called. */
export type Batches = () => AsyncIterable<readonly Row[]> | Iterable<readonly Row[]>;
export type Chunks = () => AsyncIterable<string> | Iterable<string>;

/** What every format is read as. */
export interface Table {
  readonly path: string;
  readonly format: Format;
  /** Empty names where the file gives none. */
  readonly columns: readonly string[];
  /** The first rows, which decide what each column is. */
  readonly head: readonly Row[];
  /** Rows that hold something but stand above the header. */
  readonly titleRows?: readonly number[];
  /** The part of a split that the whole table is. */
  readonly part?: string;
  readonly batches: Batches;
}

export const HEAD_ROWS = 1000;

export async function headOf<Item>(
  batches: AsyncIterable<readonly Item[]> | Iterable<readonly Item[]>,
): Promise<Item[]> {
  const head: Item[] = [];
  for await (const batch of batches) {
    if (head.push(...batch.slice(0, HEAD_ROWS - head.length)) === HEAD_ROWS) break;
  }
  return head;
}

/** A cell as trimmed text. A list gives a paragraph for each of its values; any other nested value gives nothing. */
export function cellText(cell: unknown): string {
  if (typeof cell === 'string') return cell.trim();
  if (cell instanceof Date) return cell.toJSON() ?? '';
  if (Array.isArray(cell)) return paragraphs(cell.map((value) => (Array.isArray(value) ? '' : cellText(value))));
  return cell === undefined || typeof cell === 'object' || Number.isNaN(cell) ? '' : String(cell);
}

export function paragraphs(texts: readonly string[]): string {
  return texts.filter((text) => text !== '').join('\n\n');
}

export function isBlank({ cells }: Row): boolean {
  return cells.every((cell) => cellText(cell) === '');
}
