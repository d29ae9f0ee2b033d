import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { batches } from '../../base/collections.js';
import { codeOf, Failure, UsageError } from '../../base/errors.js';
import { packagePath } from '../../base/paths.js';
import { nameKey } from './column-names.js';
import { namedHeader, tableOfGrid } from './grid.js';
import { checkSize, LARGEST_UNPACKED_MEGABYTES } from './limits.js';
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

/** A small file can unpack to any size, so it is read in a thread that has a limit on its memory. */
async function readWorkbook(path: string): Promise<{ sheet: string; data: unknown[][] }[]> {
  const worker = new Worker(packagePath('dist/corpus/formats/workbook-worker.js'), {
    workerData: path,
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: LARGEST_UNPACKED_MEGABYTES },
  });
  try {
    return (await once(worker, 'message'))[0];
  } catch (cause) {
    const problem =
      codeOf(cause) === 'ERR_WORKER_OUT_OF_MEMORY'
        ? `its cells take more than the limit of ${LARGEST_UNPACKED_MEGABYTES} MB. Delete stray cells far from the table, or save it as CSV`
        : 'it may be damaged, locked with a password or of an older kind. Save it again as .xlsx or CSV';
    throw new Failure(`Cannot read ${path} as an Excel workbook: ${problem}.`, { cause });
  } finally {
    await worker.terminate();
  }
}

export async function openSpreadsheet(path: string, settings: FileSettings): Promise<Table> {
  checkSize(path, 'Excel');
  const workbook = await readWorkbook(path);
  const sheets = workbook.map(({ sheet, data }) => ({
    name: sheet,
    rows: data.map((cells, index) => ({ number: index + 1, cells })),
  }));
  const rows = chooseSheet(path, sheets, settings)?.rows ?? [];
  return tableOfGrid(path, 'xlsx', () => batches(rows, HEAD_ROWS), settings);
}
