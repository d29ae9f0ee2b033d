import { extname } from 'node:path';
import { batches } from '../../base/collections.js';
import { UsageError } from '../../base/errors.js';
import type { Member } from '../sample.js';
import { EXPORT_COLUMNS, exportedRecord } from './exchange.js';
import { BYTE_ORDER_MARK, csvLine } from './write.js';

type Encoder = (members: Iterable<Member>, scheme: string) => Iterable<string> | AsyncIterable<Uint8Array>;

const ROWS_A_WRITE = 1000;
const ROWS_A_PARQUET_GROUP = 10_000;

function flatCells(member: Member, scheme: string): (string | number | null)[] {
  return Object.values(exportedRecord(member, scheme)).map((value) =>
    value === null || typeof value === 'string' || typeof value === 'number' ? value : JSON.stringify(value),
  );
}

function* jsonLines(members: Iterable<Member>, scheme: string): Generator<string> {
  for (const batch of batches(members, ROWS_A_WRITE)) {
    yield batch.map((member) => `${JSON.stringify(exportedRecord(member, scheme))}\n`).join('');
  }
}

function* csv(members: Iterable<Member>, scheme: string): Generator<string> {
  yield BYTE_ORDER_MARK + csvLine(EXPORT_COLUMNS);
  for (const batch of batches(members, ROWS_A_WRITE)) {
    yield batch.map((member) => csvLine(flatCells(member, scheme))).join('');
  }
}

async function* parquet(members: Iterable<Member>, scheme: string): AsyncGenerator<Uint8Array> {
  const { ByteWriter, ParquetWriter, schemaFromColumnData } = await import('hyparquet-writer');
  const columnsOf = (rows: readonly (string | number | null)[][]): { name: string; data: unknown[] }[] =>
    EXPORT_COLUMNS.map((name, column) => ({ name, data: rows.map((cells) => cells[column]) }));
  const columnData = columnsOf([]).map((column) => ({
    ...column,
    type: column.name === 'weight' ? ('DOUBLE' as const) : ('STRING' as const),
  }));
  const bytes = new ByteWriter();
  const file = new ParquetWriter({ writer: bytes, schema: schemaFromColumnData({ columnData }), statistics: false });
  const drain = (): Uint8Array => {
    const written = new Uint8Array(bytes.getBuffer());
    bytes.index = 0;
    return written;
  };
  for (const batch of batches(members, ROWS_A_PARQUET_GROUP)) {
    const rows = batch.map((member) => flatCells(member, scheme));
    await file.write({ columnData: columnsOf(rows), rowGroupSize: ROWS_A_PARQUET_GROUP });
    yield drain();
  }
  await file.finish();
  yield drain();
}

const ENCODERS = new Map<string, Encoder>([
  ['.jsonl', jsonLines],
  ['.csv', csv],
  ['.parquet', parquet],
]);

/** What turns samples into the content of a file with this name. */
export function encoderFor(path: string): Encoder {
  const encoder = ENCODERS.get(extname(path).toLowerCase());
  if (!encoder) throw new UsageError(`--to: end the file's name with one of ${[...ENCODERS.keys()].join(', ')}.`);
  return encoder;
}
