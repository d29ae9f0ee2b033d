import { range } from '../../base/collections.js';
import { UsageError } from '../../base/errors.js';
import { breathe, type Work } from '../../base/work.js';
import { describeColumns, headValues, namedColumn, textColumns, usualColumn } from '../formats/columns.js';
import { exportedCell, isExport } from '../formats/exchange.js';
import { cellText, type FileSettings, type Row, type Table } from '../formats/table.js';
import type { Scheme } from '../scheme.js';
import { isMissing, type LabelCounts, labelColumnTest, spellingOf } from './labels.js';

export interface ColumnChoices extends FileSettings {
  readonly label?: string;
  readonly group?: string;
  readonly split?: string;
  readonly unlabelled?: boolean;
  readonly ungrouped?: boolean;
}

/** Which column holds what. */
export interface Layout {
  readonly text: readonly number[];
  readonly label?: number;
  readonly group?: number;
  readonly split?: number;
  readonly topic?: number;
}

const PARTS = new Map([
  ...['train', 'training'].map((spelling) => [spelling, 'train'] as const),
  ...['dev', 'development', 'val', 'valid', 'validation'].map((spelling) => [spelling, 'dev'] as const),
  ...['test', 'testing'].map((spelling) => [spelling, 'test'] as const),
  ['expert', 'expert'],
]);

/** The part that a cell of a split column names. */
export function partOf(cell: unknown): string | undefined {
  return PARTS.get(spellingOf(cellText(cell)));
}

export function layoutOf(table: Table, choices: ColumnChoices, scheme: Scheme | undefined): Layout {
  const text = textColumns(table, choices.text);
  const chosen = (role: 'label' | 'group' | 'split'): number | undefined => {
    const name = choices[role];
    if (name !== undefined) return namedColumn(table, name, `--${role}`);
    const usual = usualColumn(table, role);
    return usual === undefined || text.includes(usual) ? undefined : usual;
  };
  const byValues = (): number | undefined => {
    const holdsLabels = labelColumnTest(scheme);
    const others = range(table.columns.length).filter((column) => !text.includes(column));
    const likely = others.filter((column) => holdsLabels(headValues(table, column)));
    return likely.length === 1 ? likely[0] : undefined;
  };
  const label = choices.unlabelled ? undefined : (chosen('label') ?? byValues());
  if (label !== undefined && text.includes(label)) {
    throw new UsageError(`--label names the column that holds the posts. ${describeColumns(table)}`);
  }
  const split = chosen('split');
  const splits = split !== undefined && (choices.split !== undefined || headValues(table, split).some(partOf));
  if (choices.ungrouped && choices.group !== undefined) throw new UsageError('--ungrouped cannot go with --group.');
  const group = choices.ungrouped ? undefined : chosen('group');
  return {
    text,
    label,
    // A "group" column that holds the labels names arms of a study, and not authors.
    group: group === label ? undefined : group,
    split: splits ? split : undefined,
    topic: usualColumn(table, 'topic'),
  };
}

/** Reads a row's label as the file spells it. It is empty if there is none. */
export function labelReader(table: Table, column: number): (row: Row) => string {
  if (isExport(table)) return ({ cells }) => cellText(exportedCell(table, cells[column]));
  return ({ cells }) => {
    const value = cellText(cells[column]);
    return isMissing(value) ? '' : value;
  };
}

/** More than this, and the column is not one of labels. */
const MOST_DISTINCT_LABELS = 5000;

/** Adds the label of each row that has some text to `values`. */
export async function countLabels(
  table: Table,
  { text, label }: Layout,
  values: LabelCounts,
  work: Work,
): Promise<void> {
  if (label === undefined) return;
  const labelIn = labelReader(table, label);
  let done = 0;
  for await (const batch of table.batches()) {
    for (const row of batch) {
      const value = labelIn(row);
      if (value !== '' && text.some((column) => cellText(row.cells[column]) !== '')) values.addRow(value, row.number);
    }
    if (values.size > MOST_DISTINCT_LABELS) return;
    done += batch.length;
    work.emit({ type: 'progress', task: 'Checking labels', done, unit: 'rows' });
    await breathe(work);
  }
}
