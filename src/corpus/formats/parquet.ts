import { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects, parquetSchema } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { batches } from '../../base/collections.js';
import { Failure } from '../../base/errors.js';
import { HEAD_ROWS, headOf, type Row, type Table } from './table.js';

export async function openParquet(path: string): Promise<Table> {
  const unreadable = (cause: unknown): never => {
    throw new Failure(`Cannot read ${path} as Parquet: it may be damaged or cut short. Save it again.`, { cause });
  };
  const file = await asyncBufferFromFile(path);
  const metadata = await parquetMetadataAsync(file).catch(unreadable);
  const columns = parquetSchema(metadata).children.map(({ element }) => element.name);
  async function* rowGroups(): AsyncGenerator<Row[]> {
    let rowEnd = 0;
    for (const group of metadata.row_groups) {
      const rowStart = rowEnd;
      rowEnd += Number(group.num_rows);
      const records = await parquetReadObjects({ file, metadata, compressors, rowStart, rowEnd }).catch(unreadable);
      let number = rowStart;
      for (const batch of batches(records, HEAD_ROWS)) {
        yield batch.map((record) => ({ number: ++number, cells: columns.map((name) => record[name]) }));
      }
    }
  }
  return { path, format: 'parquet', columns, head: await headOf(rowGroups()), batches: rowGroups };
}
