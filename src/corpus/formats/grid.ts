import { Failure, UsageError } from '../../base/errors.js';
import { countNames, looksLikeName } from './column-names.js';
import {
  type Batches,
  cellText,
  type FileSettings,
  type Format,
  headOf,
  isBlank,
  type Row,
  type Table,
} from './table.js';

const MOST_ROWS_ABOVE_HEADER = 30;

function filledCells({ cells }: Row): string[] {
  return cells.map(cellText).filter((text) => text !== '');
}

/** Values such as labels recur in their column, and names do not. */
function repeatsBelow(row: Row, head: readonly Row[]): boolean {
  const texts = row.cells.map(cellText);
  const others = head.filter(
    (other) => other !== row && !texts.every((text, column) => text === cellText(other.cells[column])),
  );
  return texts.some((text, column) => text !== '' && others.some(({ cells }) => cellText(cells[column]) === text));
}

/** The first row with the most column names. A lone name below a row as wide as its own is just a very short post. */
export function namedHeader(head: readonly Row[], { text, noHeader }: FileSettings): Row | undefined {
  if (noHeader) return undefined;
  let best: { row: Row; names: number } | undefined;
  let widest = 0;
  for (const row of head.filter((each) => !isBlank(each)).slice(0, MOST_ROWS_ABOVE_HEADER)) {
    const filled = filledCells(row);
    const names = countNames(filled, text);
    const isWidest = filled.length > widest;
    const namesOnly = names === filled.length || (isWidest && filled.every(looksLikeName));
    if (best ? names > best.names && namesOnly : names > 1 || (names === 1 && isWidest && !repeatsBelow(row, head)))
      best = { row, names };
    widest = Math.max(widest, filled.length);
  }
  return best?.row;
}

/** With no name that we know, the first full row is a header if its cells are short, not numbers, and do not recur. */
function unnamedHeader(path: string, head: readonly Row[]): Row | undefined {
  const rows = head.filter((row) => !isBlank(row));
  const first = rows.find((row) => filledCells(row).length > 1) ?? rows[0];
  const isName = (cell: string): boolean => looksLikeName(cell) && Number.isNaN(Number(cell));
  if (!first || !filledCells(first).every(isName) || repeatsBelow(first, rows)) return undefined;
  if (first.cells.length > 1) return first;
  throw new UsageError(
    `Row ${first.number} of ${path} may be a post or the name of its column. Add --no-header for a post, or else give the name with --text.`,
  );
}

/** Makes a table of the raw rows of a CSV file or a sheet, by finding its header. */
export async function tableOfGrid(path: string, format: Format, grid: Batches, settings: FileSettings): Promise<Table> {
  const head = await headOf(grid());
  const header = namedHeader(head, settings) ?? (settings.noHeader ? undefined : unnamedHeader(path, head));
  const start = header?.number ?? 0;
  const width = header?.cells.length ?? head.find((row) => !isBlank(row))?.cells.length ?? 0;
  const columns = Array.from({ length: width }, (_, column) => cellText(header?.cells[column]));
  const isData = (row: Row): boolean => {
    if (row.number <= start) return false;
    if (row.cells.length > width && row.cells.slice(width).some((cell) => cellText(cell) !== '')) {
      throw new Failure(
        `Row ${row.number} of ${path} has ${row.cells.length} cells, where ${width} are expected. Put text that holds the separator in double quotes, or use --format lines for a post on each line.`,
      );
    }
    // Files that were joined end to end repeat their header.
    return !(header && width > 1 && columns.every((name, column) => name === cellText(row.cells[column])));
  };
  return {
    path,
    format,
    columns,
    head: head.filter(isData),
    titleRows: head.filter((row) => row.number < start && !isBlank(row)).map((row) => row.number),
    async *batches(): AsyncGenerator<Row[]> {
      for await (const batch of grid()) yield batch.filter(isData);
    },
  };
}
