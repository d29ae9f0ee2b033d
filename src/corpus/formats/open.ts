import { statSync } from 'node:fs';
import { extname } from 'node:path';
import { UsageError } from '../../base/errors.js';
import { decodeChunks, noSuchFile, readText } from './decode.js';
import { dialectOf, openDelimited } from './delimited.js';
import { openJson, openJsonLines } from './json.js';
import { linesOf } from './lines.js';
import { openParquet } from './parquet.js';
import { openSpreadsheet } from './spreadsheet.js';
import { type Chunks, type FileSettings, FORMATS, type Format, type Row, type Table } from './table.js';

const OTHER_EXTENSIONS = new Map<string, Format>([
  ['ndjson', 'jsonl'],
  ['tab', 'tsv'],
  ['xlsm', 'xlsx'],
  ['pq', 'parquet'],
]);

async function formatOf(path: string, isFile: boolean, settings: FileSettings): Promise<Format> {
  const extension = extname(path).slice(1).toLowerCase();
  const format = FORMATS.find((each) => each === extension) ?? OTHER_EXTENSIONS.get(extension);
  if (format) return format;
  if (!isFile) return 'lines';
  if (!['', 'txt', 'text'].includes(extension)) {
    throw new UsageError(
      `Cannot read a .${extension} file. Unpack it or save it as one of ${FORMATS.join(', ')}; if it already is one, say which with --format.`,
    );
  }
  // Spreadsheets save tables as .txt too.
  const { header } = await dialectOf(() => decodeChunks(path, settings.encoding), '\t', settings);
  return header && header.cells.length > 1 ? 'tsv' : 'lines';
}

/** Opens a file of any format, or standard input for `-`. */
export async function openTable(path: string, settings: FileSettings): Promise<Table> {
  const found = path === '-' ? undefined : statSync(path, { throwIfNoEntry: false });
  if (!found && path !== '-') throw noSuchFile(path);
  if (found?.isDirectory()) throw new UsageError(`${path} is a folder. Name a file in it.`);
  const isFile = found?.isFile() ?? false;
  const format = settings.format ?? (await formatOf(path, isFile, settings));

  if (format === 'xlsx' || format === 'parquet') {
    if (!isFile) throw new UsageError(`The ${format} format cannot be read from a pipe. Save it to a file first.`);
    return format === 'parquet' ? openParquet(path) : openSpreadsheet(path, settings);
  }
  let chunks: Chunks = () => decodeChunks(path, settings.encoding);
  if (format === 'lines') return tableOfLines(path, chunks);
  if (!isFile) {
    // A pipe can be read only once.
    const text = await readText(path, settings.encoding);
    chunks = (): string[] => [text];
  }
  if (format === 'json') return openJson(path, chunks);
  return format === 'jsonl' ? openJsonLines(path, chunks) : openDelimited(path, format, chunks, settings);
}

function tableOfLines(path: string, chunks: Chunks): Table {
  return {
    path,
    format: 'lines',
    columns: ['text'],
    head: [],
    async *batches(): AsyncGenerator<Row[]> {
      for await (const lines of linesOf(path, chunks))
        yield lines.map(({ number, text }) => ({ number, cells: [text] }));
    },
  };
}
