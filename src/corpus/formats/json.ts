import { z } from 'zod';
import { batches } from '../../base/collections.js';
import { Failure, messageOf } from '../../base/errors.js';
import { checkSize } from './limits.js';
import { linesOf } from './lines.js';
import { type Chunks, type Format, HEAD_ROWS, headOf, type Row, type Table } from './table.js';

interface Entry {
  readonly number: number;
  readonly value: unknown;
}

const SPLIT_LAYOUT = z.object({ columns: z.array(z.string()), data: z.array(z.array(z.unknown())) });

type Entries = () => AsyncIterable<Entry[]> | Iterable<Entry[]>;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Python writes a missing value as NaN, which JSON lacks. */
function parseWithNaN(text: string): unknown {
  const stringOrNaN = /("[^"\\]*(?:\\.[^"\\]*)*"?)|NaN/g;
  return JSON.parse(text.includes('NaN') ? text.replace(stringOrNaN, (_, string = 'null') => string) : text);
}

/** Gives nothing for bad JSON. The parser's own message would quote the text. */
export function parseJson(text: string): unknown {
  try {
    return parseWithNaN(text);
  } catch {
    return undefined;
  }
}

async function tableOfEntries(path: string, format: Format, entries: Entries): Promise<Table> {
  const recordOf = ({ number, value }: Entry): Record<string, unknown> => {
    if (typeof value === 'string' || value === null) return { text: value };
    if (isRecord(value)) return value;
    throw new Failure(`Row ${number} of ${path} is neither an object nor a string. Give each post as {"text": "..."}.`);
  };
  const head = await headOf(entries());
  const columns = [...new Set(head.flatMap((entry) => Object.keys(recordOf(entry))))];
  const rowOf = (entry: Entry): Row => {
    const record = recordOf(entry);
    return { number: entry.number, cells: columns.map((key) => (Object.hasOwn(record, key) ? record[key] : null)) };
  };
  return {
    path,
    format,
    columns,
    head: head.map(rowOf),
    async *batches(): AsyncGenerator<Row[]> {
      for await (const batch of entries()) yield batch.map(rowOf);
    },
  };
}

export function openJsonLines(path: string, chunks: Chunks): Promise<Table> {
  return tableOfEntries(path, 'jsonl', async function* () {
    for await (const lines of linesOf(path, chunks)) {
      yield lines
        .filter(({ text }) => text.trim() !== '')
        .map(({ number, text }) => {
          const value = parseJson(text.trim());
          if (value !== undefined) return { number, value };
          throw new Failure(
            `Line ${number} of ${path} is not valid JSON. Mend it, or use --format json if the file is one JSON value.`,
          );
        });
    }
  });
}

/** The rows of a list, of an object that wraps one, or of any of the layouts that pandas writes. */
function rowsIn(path: string, document: unknown): unknown[] {
  if (Array.isArray(document)) return document;
  const split = SPLIT_LAYOUT.safeParse(document).data;
  if (split)
    return split.data.map((cells) => Object.fromEntries(split.columns.map((name, column) => [name, cells[column]])));
  const fields = Object.entries(isRecord(document) ? document : {});
  const lists = fields.filter(([, value]) => Array.isArray(value) && value.some(isRecord));
  if (lists.length === 1) return lists[0]![1] as unknown[];
  if (fields.length > 0 && lists.length === 0) {
    if (fields.every(([, value]) => typeof value !== 'object' || value === null)) return [document];
    if (fields.every(([key, value]) => /^\d+$/.test(key) && isRecord(value))) return fields.map(([, row]) => row);
    const columns = fields.map(([name, cells]) => ({ name, cells: new Map(Object.entries(cells ?? {})) }));
    const keys = [...columns[0]!.cells.keys()];
    if (columns.every(({ cells }) => cells.size === keys.length && keys.every((key) => cells.has(key)))) {
      return keys.map((key) => Object.fromEntries(columns.map(({ name, cells }) => [name, cells.get(key)])));
    }
  }
  throw new Failure(
    `${path} does not hold one list of posts. Save it as a list of objects, such as [{"text": "..."}].`,
  );
}

export async function openJson(path: string, chunks: Chunks): Promise<Table> {
  // pandas and Hugging Face write JSON Lines under the name .json too.
  let start = '';
  for await (start of chunks()) break;
  if (/^\s*\{.*\}\s*\n\s*\{/.test(start) && isRecord(parseJson(start.trimStart().split('\n', 1)[0]!))) {
    return openJsonLines(path, chunks);
  }
  checkSize(path, 'JSON');
  let text = '';
  for await (const chunk of chunks()) text += chunk;
  let document: unknown;
  try {
    document = text.trim() === '' ? [] : parseWithNaN(text);
  } catch (error) {
    const position = / at position (\d+)/.exec(messageOf(error))?.[1];
    const place = position ? ` at line ${text.slice(0, Number(position)).split('\n').length}` : '';
    throw new Failure(`${path} is not valid JSON${place}. Check it for a missing bracket, a stray comma or a comment.`);
  }
  const entries = rowsIn(path, document).map((value, index) => ({ number: index + 1, value }));
  return tableOfEntries(path, 'json', () => batches(entries, HEAD_ROWS));
}
