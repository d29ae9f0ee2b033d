import { UsageError } from '../../base/errors.js';
import { unwatched, type Work } from '../../base/work.js';
import { columnName } from '../../corpus/formats/columns.js';
import { type ImportChoices, type ImportPlan, openTables, planImport } from '../../corpus/import/plan.js';
import { parsePairs } from '../core/pairs.js';
import { type UsedColumns, usedColumns } from './import-tables.js';

export interface FilePreview {
  /** Each column as a flag would name it. */
  readonly columns: readonly string[];
  /** What `import` would take, once it can tell where the text is. */
  readonly used?: UsedColumns;
  readonly scheme?: string;
  /** A null label is one that needs `--map`, or that `--map` skips. */
  readonly values: ImportPlan['values'];
  /** Why `import` would stop. */
  readonly problem?: string;
}

/** What `import` would make of a file with these options. It shows no post, and throws if the file cannot be read. */
export async function previewFile(
  file: string,
  { map = [], ...choices }: Omit<ImportChoices, 'map'> & { readonly map?: readonly string[] } = {},
  work: Work = unwatched,
): Promise<FilePreview> {
  const tables = await openTables(file, choices);
  const columns = tables[0]!.columns.map((_, column) => columnName(tables[0]!, column));
  try {
    const plan = await planImport(tables, { ...choices, map: parsePairs(map, '--map', 'last') }, work);
    const { sources, scheme, values, problem } = plan;
    return { columns, used: usedColumns(sources[0]!), scheme: scheme.name, values, problem: problem?.message };
  } catch (error) {
    if (error instanceof UsageError) return { columns, values: [], problem: error.message };
    throw error;
  }
}
