import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { sum } from '../../base/collections.js';
import { UsageError } from '../../base/errors.js';
import { bundledNames } from '../../base/resources.js';
import type { Work } from '../../base/work.js';
import { columnName, describeColumns, headValues, usualColumn } from '../formats/columns.js';
import { isExport } from '../formats/exchange.js';
import { openTable } from '../formats/open.js';
import type { FileSettings, Table } from '../formats/table.js';
import { openUmdFolder } from '../formats/umd.js';
import { loadScheme, SCHEME_FOLDER, type Scheme } from '../scheme.js';
import { LabelCounts, type LabelMapping, mapLabels, showableValues, unknownLabels } from './labels.js';
import { type ColumnChoices, countLabels, type Layout, layoutOf } from './layout.js';

export interface ImportChoices extends ColumnChoices {
  readonly scheme?: string;
  readonly map?: ReadonlyMap<string, string>;
  readonly synthetic?: boolean;
}

export interface Source {
  readonly table: Table;
  readonly layout: Layout;
}

/** How some tables would be imported. */
export interface ImportPlan extends LabelMapping {
  readonly sources: readonly Source[];
  /** How often each label that may be shown occurs, as the file spells it. */
  readonly values: readonly { value: string; rows: number; label: string | null }[];
  readonly labelledRows?: number;
  /** What the user must settle first. */
  readonly problem?: UsageError;
}

/** The files of an exported dataset's folder, and the parts that they are. */
const EXPORTED_PARTS = { 'train.parquet': 'train', 'validation.parquet': 'dev', 'test.parquet': 'test' };

async function openFolder(folder: string, settings: FileSettings): Promise<Table[]> {
  const tables: Table[] = [];
  for (const [file, part] of Object.entries(EXPORTED_PARTS)) {
    const path = join(folder, file);
    if (existsSync(path)) tables.push({ ...(await openTable(path, settings)), part });
  }
  return tables.length > 0 ? tables : openUmdFolder(folder, settings);
}

/** The table in a file, or those of a folder. */
export async function openTables(path: string, settings: FileSettings): Promise<Table[]> {
  const found = statSync(path, { throwIfNoEntry: false });
  if (found?.isDirectory()) return openFolder(path, settings);
  // A run is known by its file's content, which a pipe gives only once.
  if (path === '-' || found?.isFile() === false)
    throw new UsageError('Import cannot read a pipe. Save it to a file first.');
  return [await openTable(path, settings)];
}

function schemeOfExport(table: Table): Scheme | undefined {
  const names = new Set(isExport(table) ? headValues(table, table.columns.indexOf('scheme')) : []);
  const [name = ''] = names;
  return names.size === 1 && bundledNames(SCHEME_FOLDER).includes(name) ? loadScheme(name) : undefined;
}

/** Finds the columns, and reads every label to find the scheme. The tables are parts of one dataset. */
export async function planImport(tables: readonly Table[], choices: ImportChoices, work: Work): Promise<ImportPlan> {
  const asked = choices.scheme === undefined ? schemeOfExport(tables[0]!) : loadScheme(choices.scheme);
  const sources = tables.map((table) => ({ table, layout: layoutOf(table, choices, asked) }));
  const counts = new LabelCounts();
  for (const { table, layout } of sources) await countLabels(table, layout, counts, work);
  const mapping = mapLabels(counts, asked, choices.map ?? new Map());
  const { table, layout } = sources[0]!;
  const hasUsualName = choices.label === undefined || layout.label === usualColumn(table, 'label');
  const shown = showableValues(counts, mapping, hasUsualName);

  let problem: UsageError | undefined;
  if (layout.label === undefined) {
    if (!choices.unlabelled && table.columns.length > layout.text.length) {
      problem = new UsageError(
        `Cannot tell which column of ${table.path} holds the labels. Name it with --label, or add --unlabelled. ${describeColumns(table)}`,
      );
    }
  } else {
    const column = `Column "${columnName(table, layout.label)}" of ${table.path}`;
    if (mapping.labels.size < counts.size) problem = unknownLabels(column, counts, mapping, shown);
    else if (counts.size === 0 && !isExport(table) && table.head.length > 0) {
      problem = new UsageError(`${column} labels no post. Check --text and --label, or add --unlabelled.`);
    }
  }
  const values = shown.map((value) => ({ value, rows: counts.get(value)!, label: mapping.labels.get(value) ?? null }));
  return {
    scheme: mapping.scheme,
    labels: mapping.labels,
    sources,
    values,
    labelledRows: sum(counts.values()) || undefined,
    problem,
  };
}
