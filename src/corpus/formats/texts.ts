import { formatCount } from '../../base/display.js';
import { Failure } from '../../base/errors.js';
import { textColumns } from './columns.js';
import { exportedCell, isExport } from './exchange.js';
import { LONGEST_POST } from './limits.js';
import { openTable } from './open.js';
import { parsePythonList } from './python-list.js';
import { cellText, type FileSettings, isBlank, paragraphs, type Row, type Table } from './table.js';

/** What scrapers leave for a missing body. It often goes with one label, and a classifier would learn that. */
const PLACEHOLDER = /^(?:emptypost|\[(?:deleted|removed)(?: by \w+)?\]|\[ removed by \w+ \]|nan|\[\])$/i;

export function isPlaceholder(text: string): boolean {
  return PLACEHOLDER.test(text);
}

function tidy(text: string): string {
  const trimmed = text.trim();
  if (isPlaceholder(trimmed)) return '';
  return trimmed.includes('\r') ? trimmed.replace(/\r+\n?/g, '\n') : trimmed;
}

function textOfCell(cell: unknown): string {
  const text = cellText(cell);
  const listed = parsePythonList(text);
  return listed ? paragraphs(listed.map(tidy)) : tidy(text);
}

/** Reads the post in a row. Import and prediction share this, so that a classifier meets text as it was trained on it. */
export function postReader(table: Table, columns: readonly number[]): (row: Row) => string {
  const partOf = isExport(table) ? (cell: unknown): string => String(exportedCell(table, cell) ?? '') : textOfCell;
  return ({ number, cells }) => {
    const text = paragraphs(columns.map((column) => partOf(cells[column])));
    if (text.length <= LONGEST_POST) return text;
    throw new Failure(
      `The post in row ${number} of ${table.path} is over the limit of ${formatCount(LONGEST_POST)} characters. Divide it or take it out.`,
    );
  };
}

export interface NumberedText {
  readonly row: number;
  readonly text: string;
}

/** Streams the posts of a file, or of standard input for `-`, in batches. An empty post keeps its place. */
export async function* readTexts(path: string, settings: FileSettings = {}): AsyncGenerator<NumberedText[]> {
  const table = await openTable(path, settings);
  const postIn = postReader(table, textColumns(table, settings.text));
  const blankIsPost = table.columns.length === 1 || table.format.startsWith('json') || table.format === 'parquet';
  for await (const batch of table.batches()) {
    const rows = blankIsPost ? batch : batch.filter((row) => !isBlank(row));
    if (rows.length > 0) yield rows.map((row) => ({ row: row.number, text: postIn(row) }));
  }
}
