import { batches } from '../../base/collections.js';
import { UsageError } from '../../base/errors.js';
import { nameKey } from './column-names.js';
import { namedHeader, tableOfGrid } from './grid.js';
import { checkSize } from './limits.js';
import { readInThread } from './reader-thread.js';
import { type FileSettings, HEAD_ROWS, isBlank, type Row, type Table } from './table.js';

interface Sheet {
  readonly name: string;
  readonly rows: readonly Row[];
}

function chooseSheet(path: string, sheets: readonly Sheet[], settings: FileSettings): Sheet | undefined {
  const filled = sheets.filter(({ rows }) => !rows.every(isBlank));
  const names = filled.map(({ name }) => `"${name}"`).join(', ');
  if (settings.sheet !== undefined) {
    const chosen = sheets.find(({ name }) => nameKey(name) === nameKey(settings.sheet));
    if (!chosen) throw new UsageError(`${path} has no sheet "${settings.sheet}". It has ${names}.`);
    return chosen;
  }
  if (filled.length <= 1) return filled[0];
  const headed = filled.filter(({ rows }) => namedHeader(rows.slice(0, HEAD_ROWS), settings));
  if (headed.length === 1) return headed[0];
  throw new UsageError(`${path} has several sheets that may hold the posts: ${names}. Choose one with --sheet.`);
}

export async function openSpreadsheet(path: string, settings: FileSettings): Promise<Table> {
  checkSize(path, 'Excel');
  const sheets: Sheet[] = [];
  for await (const { sheet, data } of readInThread('xlsx', path)) {
    sheets.push({ name: sheet, rows: data.map((cells, index) => ({ number: index + 1, cells })) });
  }
  const rows = chooseSheet(path, sheets, settings)?.rows ?? [];
  return tableOfGrid(path, 'xlsx', () => batches(rows, HEAD_ROWS), settings);
}
