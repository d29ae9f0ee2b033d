import { basename } from 'node:path';
import { Failure } from '../../base/errors.js';
import { breathe } from '../../base/work.js';
import { columnName } from '../../corpus/formats/columns.js';
import type { Table } from '../../corpus/formats/table.js';
import { type ImportChoices, planImport, type Source } from '../../corpus/import/plan.js';
import { importRows } from '../../corpus/import/rows.js';
import { describeSkipped, Skipped, type SkippedRows } from '../../corpus/import/skipped.js';
import { type Member, QUARANTINED } from '../../corpus/sample.js';
import { isUnsafe } from '../../filter/unsafe.js';
import type { DatasetWriter } from '../../store/dataset-writer.js';
import type { StepContext } from '../core/step.js';
import { type DatasetSummary, describeDataset, samples, summaryOf } from './summary.js';

export interface UsedColumns {
  readonly text: string[];
  readonly label?: string;
  readonly group?: string;
  readonly split?: string;
}

export interface ImportedDataset extends DatasetSummary {
  readonly kind: 'dataset';
  readonly columns: UsedColumns;
  /** The labels that the file spells otherwise, and what each became. */
  readonly readAs: Readonly<Record<string, string>>;
  readonly parts: readonly DatasetSummary[];
  readonly skipped: readonly SkippedRows[];
  readonly quarantined: number;
}

export function usedColumns({ table, layout }: Source): UsedColumns {
  const [label, group, split] = [layout.label, layout.group, layout.split].map((column) =>
    column === undefined ? undefined : columnName(table, column),
  );
  return { text: layout.text.map((column) => columnName(table, column)), label, group, split };
}

/** Synthetic text from elsewhere meets the same bar as our own, whether or not it is ever filtered. */
function screened(member: Member): Member {
  return member.origin !== 'real' && isUnsafe(member.text) ? { ...member, dropped: QUARANTINED } : member;
}

/** Writes tables as one dataset, and a dataset for each part that they name. */
export async function importTables(
  name: string,
  tables: readonly Table[],
  choices: ImportChoices,
  context: StepContext,
): Promise<ImportedDataset> {
  const plan = await planImport(tables, choices, context);
  if (plan.problem) throw plan.problem;
  const whole = context.run.startDataset(name, plan.scheme);
  const parts = new Map<string, DatasetWriter>();
  const skipped: SkippedRows[] = [];
  let done = 0;
  for (const source of plan.sources) {
    const left = new Skipped(basename(source.table.path));
    for await (const batch of importRows(source, plan, choices.synthetic ? 'generated' : 'real', left)) {
      for (const { member: read, part = source.table.part } of batch) {
        const member = screened(read);
        whole.add(member);
        if (part === undefined) continue;
        parts.getOrInsertComputed(part, () => context.run.startDataset(`${name}-${part}`, plan.scheme)).add(member);
      }
      done += batch.length;
      context.emit({ type: 'progress', task: 'Importing', done, total: plan.labelledRows, unit: 'posts' });
      await breathe(context);
    }
    skipped.push(...left.list());
  }
  if (done === 0) throw new Failure([`${tables[0]!.path} holds no posts.`, ...skipped.map(describeSkipped)].join('\n'));
  const respelt = plan.values.flatMap(({ value, label }) =>
    label === null || label === value ? [] : [[value, label]],
  );
  const details = whole.finish();
  return {
    kind: 'dataset',
    ...summaryOf(name, details),
    columns: usedColumns(plan.sources[0]!),
    readAs: Object.fromEntries(respelt),
    parts: [...parts].map(([part, writer]) => summaryOf(`${name}-${part}`, writer.finish())),
    skipped,
    quarantined: details.dropped[QUARANTINED] ?? 0,
  };
}

export function describeImport(imported: ImportedDataset): string {
  const columns = Object.entries(imported.columns).filter(([, names]) => names !== undefined);
  const readAs = Object.entries(imported.readAs).map(([value, label]) => `${value} as ${label}`);
  return [
    ...[imported, ...imported.parts].map(describeDataset),
    `Columns: ${columns.map(([role, names]) => `${role} from ${[names].flat().join(' + ')}`).join(', ')}`,
    ...(readAs.length > 0 ? [`Read ${readAs.join(', ')}`] : []),
    ...imported.skipped.map(describeSkipped),
    ...(imported.quarantined > 0 ? [`Quarantined ${samples(imported.quarantined)} as unsafe`] : []),
  ].join('\n');
}
