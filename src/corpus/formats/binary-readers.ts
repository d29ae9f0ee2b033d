/** Runs in a thread of its own: see `readInThread`. Each message asks for a reader's next value. */
import { parentPort, workerData } from 'node:worker_threads';
import type { AsyncBuffer } from 'hyparquet';
import { batches } from '../../base/collections.js';

/** pandas puts a million rows in one group, which are too many to decode at once. */
const ROWS_AT_ONCE = 50_000;
const ROWS_A_MESSAGE = 2000;

/** Reads each range of bytes only once. */
function remembering(file: AsyncBuffer): AsyncBuffer {
  const slices = new Map<string, ReturnType<AsyncBuffer['slice']>>();
  return {
    byteLength: file.byteLength,
    slice(start: number, end?: number): ReturnType<AsyncBuffer['slice']> {
      const range = `${start}-${end}`;
      return slices.getOrInsertComputed(range, () => file.slice(start, end));
    },
  };
}

async function* parquet(path: string): AsyncGenerator<{ columns: string[]; rows: unknown[][] }> {
  const { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects, parquetSchema } = await import('hyparquet');
  const { compressors } = await import('hyparquet-compressors');
  const whole = await asyncBufferFromFile(path);
  const metadata = await parquetMetadataAsync(whole);
  const columns = parquetSchema(metadata).children.map(({ element }) => element.name);
  let groupStart = 0;
  for (const group of metadata.row_groups) {
    const file = remembering(whole);
    const groupEnd = groupStart + Number(group.num_rows);
    for (let rowStart = groupStart; rowStart < groupEnd; rowStart += ROWS_AT_ONCE) {
      const rowEnd = Math.min(groupEnd, rowStart + ROWS_AT_ONCE);
      const records = await parquetReadObjects({ file, metadata, compressors, rowStart, rowEnd });
      if (records.length !== rowEnd - rowStart) throw new Error('A row group is cut short.');
      for (const batch of batches(records, ROWS_A_MESSAGE)) {
        yield { columns, rows: batch.map((record) => columns.map((name) => record[name])) };
      }
    }
    groupStart = groupEnd;
  }
}

async function* xlsx(path: string): AsyncGenerator<{ sheet: string; data: unknown[][] }> {
  const { default: readWorkbook } = await import('read-excel-file/node');
  yield* await readWorkbook(path);
}

const readers = { parquet, xlsx };
export type Readers = typeof readers;

const { format, path } = workerData as { format: keyof Readers; path: string };
const reader = readers[format](path);
parentPort!.on('message', async () => parentPort!.postMessage(await reader.next()));
