import {
  type AsyncBuffer,
  asyncBufferFromFile,
  parquetMetadataAsync,
  parquetReadObjects,
  parquetSchema,
} from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { batches } from '../../base/collections.js';
import { Failure } from '../../base/errors.js';
import { HEAD_ROWS, headOf, type Row, type Table } from './table.js';

/** pandas puts a million rows in one group, which are too many to decode at once. */
const ROWS_AT_ONCE = 50_000;

/** Reads each range of bytes only once. */
function remembering(file: AsyncBuffer): AsyncBuffer {
  const slices = new Map<string, ReturnType<AsyncBuffer['slice']>>();
  return {
    byteLength: file.byteLength,
    slice(start: number, end?: number): ReturnType<AsyncBuffer['slice']> {
      const range = `${start}-${end}`;
      if (!slices.has(range)) slices.set(range, file.slice(start, end));
      return slices.get(range)!;
    },
  };
}

export async function openParquet(path: string): Promise<Table> {
  const unreadable = (cause: unknown): never => {
    throw new Failure(`Cannot read ${path} as Parquet: it may be damaged or cut short. Save it again.`, { cause });
  };
  const whole = await asyncBufferFromFile(path);
  const { metadata, columns } = await parquetMetadataAsync(whole)
    .then((metadata) => ({ metadata, columns: parquetSchema(metadata).children.map(({ element }) => element.name) }))
    .catch(unreadable);
  async function* rows(): AsyncGenerator<Row[]> {
    let number = 0;
    for (const group of metadata.row_groups) {
      const file = remembering(whole);
      const groupEnd = number + Number(group.num_rows);
      while (number < groupEnd) {
        const [rowStart, rowEnd] = [number, Math.min(groupEnd, number + ROWS_AT_ONCE)];
        const records = await parquetReadObjects({ file, metadata, compressors, rowStart, rowEnd }).catch(unreadable);
        if (records.length !== rowEnd - rowStart) unreadable(undefined);
        for (const batch of batches(records, HEAD_ROWS)) {
          yield batch.map((record) => ({ number: ++number, cells: columns.map((name) => record[name]) }));
        }
      }
    }
  }
  return { path, format: 'parquet', columns, head: await headOf(rows()), batches: rows };
}
