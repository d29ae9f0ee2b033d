import Papa from 'papaparse';
import { Tally } from '../../base/collections.js';
import { Failure } from '../../base/errors.js';
import { countNames } from './column-names.js';
import { namedHeader, tableOfGrid } from './grid.js';
import { LONGEST_ROW, rowTooLong } from './limits.js';
import { type Chunks, type FileSettings, isBlank, type Row, type Table } from './table.js';

type Dialect = Pick<Papa.ParseConfig, 'delimiter' | 'newline' | 'fastMode'>;

const ROWS_TO_TRY = 100;

function parse(text: string, config: Papa.ParseConfig, moreToCome: boolean): Papa.ParseResult<string[]> {
  return new Papa.Parser(config).parse(text, 0, moreToCome);
}

/** Finds the separator that uncovers a header, or else the one that gives most rows the same width. */
export async function dialectOf(
  chunks: Chunks,
  usual: string,
  settings: FileSettings,
): Promise<{ dialect: Dialect; header: Row | undefined }> {
  let start = '';
  for await (start of chunks()) break;
  // A line feed ends a Windows line too: the carriage return goes when cells are trimmed.
  const newline = /\r*\n|\r/.exec(start)?.[0] === '\r' ? '\r' : '\n';
  const tried = [...new Set([usual, ',', ';', '\t', '|'])].map((delimiter) => {
    const dialect: Dialect = { delimiter, newline, fastMode: settings.noQuoting || undefined };
    const { data } = parse(start, { ...dialect, preview: ROWS_TO_TRY }, false);
    const rows = data.map((cells, index) => ({ number: index + 1, cells })).filter((row) => !isBlank(row));
    const widths = Tally.of(rows.filter(({ cells }) => cells.length > 1).map(({ cells }) => String(cells.length)));
    const evenness = Math.max(0, ...widths.values()) / (rows.length || 1);
    const header = namedHeader(rows, settings);
    const names = countNames(header?.cells ?? [], settings.text);
    return { dialect, header, score: 2 * names + (evenness > 0.6 ? evenness : 0) };
  });
  return tried.reduce((best, each) => (each.score > best.score ? each : best));
}

async function* rowsOf(path: string, chunks: Chunks, dialect: Dialect): AsyncGenerator<Row[]> {
  let pending = '';
  let rowsRead = 0;
  const takeRows = (moreToCome: boolean): Row[] => {
    const { data, errors, meta } = parse(pending, dialect, moreToCome);
    // A row that the chunk cuts short is parsed again with the next one.
    const error = errors.find(({ row = 0 }) => !moreToCome || row < data.length);
    if (error) {
      throw new Failure(
        `Row ${rowsRead + (error.row ?? 0) + 1} of ${path} has a quoted cell that does not end properly. Close it and double the quotation marks inside it, or add --no-quoting if this file never quotes its cells.`,
      );
    }
    pending = dialect.fastMode ? pending.slice(pending.lastIndexOf(dialect.newline!) + 1) : pending.slice(meta.cursor);
    if (moreToCome && pending.length > LONGEST_ROW) throw rowTooLong(path, rowsRead + data.length + 1);
    return data.map((cells) => ({ number: ++rowsRead, cells }));
  };
  let parseAt = 0;
  for await (const chunk of chunks()) {
    pending += chunk;
    if (pending.length < parseAt) continue;
    yield takeRows(true);
    // Doubling keeps the time for one huge row linear.
    parseAt = Math.min(2 * pending.length, LONGEST_ROW);
  }
  yield takeRows(true);
  pending = pending.replace(/(?<=") *\r?$/, '');
  yield takeRows(false);
}

export async function openDelimited(
  path: string,
  format: 'csv' | 'tsv',
  chunks: Chunks,
  settings: FileSettings,
): Promise<Table> {
  const { dialect } = await dialectOf(chunks, format === 'csv' ? ',' : '\t', settings);
  return tableOfGrid(path, format, () => rowsOf(path, chunks, dialect), settings);
}
