import { z } from 'zod';
import { Failure } from '../../base/errors.js';
import { createMember, type Member } from '../sample.js';
import { parseJson } from './json.js';
import { DEEPEST_PROVENANCE } from './limits.js';
import type { Row, Table } from './table.js';
import { unguardCell } from './write.js';

/** What `export` writes, which is enough to make the same samples again. */
export const EXPORT_COLUMNS = [
  'id',
  'text',
  'label',
  'origin',
  'topic',
  'parent',
  'group',
  'scheme',
  'weight',
  'tags',
  'realAncestors',
  'provenance',
] as const;

export function exportedRecord(member: Member, scheme: string): Record<(typeof EXPORT_COLUMNS)[number], unknown> {
  const { id, text, label, origin, topic, parent, group, weight, tags, realAncestors, provenance } = member;
  return { id, text, label, origin, topic, parent, group, scheme, weight, tags, realAncestors, provenance };
}

export function isExport({ columns }: Table): boolean {
  return EXPORT_COLUMNS.every((name) => columns.includes(name));
}

export function exportedCell({ format }: Table, cell: unknown): unknown {
  if (cell === '' || cell === undefined) return null;
  return typeof cell === 'string' && (format === 'csv' || format === 'tsv') ? unguardCell(cell) : cell;
}

function isShallow(value: unknown, depthLeft: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return depthLeft > 0 && Object.values(value).every((inner) => isShallow(inner, depthLeft - 1));
}

/** CSV and Parquet hold lists and objects as JSON. */
const nested = (cell: unknown): unknown => (typeof cell === 'string' ? parseJson(cell) : cell);
const sourced = z.object({ source: z.string() });
const name = z.coerce.string();

const exportedFields = z.object({
  id: name.nullable(),
  origin: z.enum(['real', 'generated', 'augmented']),
  topic: name.nullable(),
  parent: name.nullable(),
  group: name.nullable(),
  weight: z.coerce.number().min(0).nullable(),
  tags: z.preprocess(nested, z.array(z.string())),
  realAncestors: z.preprocess(nested, z.array(z.string())),
  // Checked but not rebuilt, since the order of its keys is part of the sample's id.
  provenance: z.preprocess(
    nested,
    z.custom<Member['provenance']>((value) => sourced.safeParse(value).success && isShallow(value, DEEPEST_PROVENANCE)),
  ),
});

/** Makes the samples of an export again. Ids are worked out afresh, so a row that was edited is a new sample. */
export function exportReader(table: Table): (row: Row, text: string, label: string | null) => Member {
  const columns = Object.keys(exportedFields.shape).map((field) => [field, table.columns.indexOf(field)] as const);
  return ({ number, cells }, text, label) => {
    const record: Record<string, unknown> = {};
    for (const [field, column] of columns) record[field] = exportedCell(table, cells[column]);
    const parsed = exportedFields.safeParse(record);
    if (!parsed.success) {
      const field = String(parsed.error.issues[0]!.path[0]);
      throw new Failure(
        `${table.path} is an export, but row ${number} has no valid "${field}". Mend it, or delete the "provenance" column to import the file as new text.`,
      );
    }
    const { id, group, weight, ...fields } = parsed.data;
    const isOwnGroup = group === null || group === id;
    const member = createMember({ ...fields, text, label, weight: weight ?? 1, group: isOwnGroup ? undefined : group });
    // An edited parent stays in its children's group.
    return group === null ? member : { ...member, group };
  };
}
