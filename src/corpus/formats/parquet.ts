import { readInThread } from './reader-thread.js';
import { headOf, type Row, type Table } from './table.js';

export async function openParquet(path: string): Promise<Table> {
  let columns: string[] = [];
  async function* batches(): AsyncGenerator<Row[]> {
    let number = 0;
    for await (const piece of readInThread('parquet', path)) {
      columns = piece.columns;
      yield piece.rows.map((cells) => ({ number: ++number, cells }));
    }
  }
  const head = await headOf(batches());
  return { path, format: 'parquet', columns, head, batches };
}
