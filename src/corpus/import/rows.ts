import { basename } from 'node:path';
import { digest } from '../../base/digest.js';
import { Failure } from '../../base/errors.js';
import { nameKey } from '../formats/column-names.js';
import { exportReader, isExport } from '../formats/exchange.js';
import { cellText, isBlank, type Row } from '../formats/table.js';
import { isPlaceholder, postReader } from '../formats/texts.js';
import { createMember, type Member, type Origin } from '../sample.js';
import { isMissing, type LabelMapping } from './labels.js';
import { labelReader, partOf } from './layout.js';
import type { Source } from './plan.js';
import type { Skipped } from './skipped.js';

export interface Imported {
  readonly member: Member;
  /** Where the file's split column puts it. */
  readonly part: string | undefined;
}

function memberMaker(
  { table, layout }: Source,
  origin: Origin,
): (row: Row, text: string, label: string | null) => Member {
  if (isExport(table)) return exportReader(table);
  const file = basename(table.path);
  const groupKind = layout.group === undefined ? '' : nameKey(table.columns[layout.group]);
  const valueAt = ({ cells }: Row, column: number | undefined): string | undefined => {
    const value = column === undefined ? '' : cellText(cells[column]);
    return isMissing(value) || isPlaceholder(value) ? undefined : value;
  };
  return (row, text, label) => {
    // pandas writes the id 7 as 7.0 in a column with gaps.
    const author = valueAt(row, layout.group)?.replace(/^(\d+)\.0$/, '$1');
    return createMember({
      text,
      label,
      origin,
      topic: valueAt(row, layout.topic),
      // The name itself is not kept. The same author in two files is still one group.
      group: author && digest([groupKind, author]),
      provenance: { source: 'import', file, row: row.number },
    });
  };
}

/** Streams a table's samples in batches, and tells `skipped` of each row that gives none. */
export async function* importRows(
  source: Source,
  { labels }: LabelMapping,
  origin: Origin,
  skipped: Skipped,
): AsyncGenerator<Imported[]> {
  const { table, layout } = source;
  const postIn = postReader(table, layout.text);
  const labelIn = layout.label === undefined ? undefined : labelReader(table, layout.label);
  const needsLabel = labelIn !== undefined && !isExport(table);
  const makeMember = memberMaker(source, origin);
  const partIn = (row: Row): string | undefined => {
    if (layout.split === undefined) return undefined;
    const part = partOf(row.cells[layout.split]);
    if (part) return part;
    throw new Failure(`Row ${row.number} of ${table.path} has no valid split. Give it train, dev or test.`);
  };

  for (const row of table.titleRows ?? []) skipped.add('above the header', row);
  for await (const batch of table.batches()) {
    const imported: Imported[] = [];
    for (const row of batch) {
      const text = postIn(row);
      const value = labelIn?.(row) ?? '';
      const label = labels.get(value) ?? null;
      if (text === '' && isBlank(row)) skipped.add('empty', row.number);
      else if (value === '' && needsLabel) skipped.add('no label', row.number);
      else if (text === '') skipped.add('no text', row.number);
      else if (value !== '' && label === null) skipped.add('left out by --map', row.number);
      else imported.push({ member: makeMember(row, text, label), part: partIn(row) });
    }
    yield imported;
  }
}
