import type { ReactNode } from 'react';
import { formatCount } from '../../base/display.js';
import { QUARANTINED } from '../../corpus/sample.js';
import type { Criteria } from '../../corpus/selection.js';
import type { Entry } from '../../steps/queries/overview.js';
import { Picker } from '../dialogs/picker.js';
import { dim, type Line, styled } from '../draw/text.js';

export const FILTERS = [
  { key: 'l', field: 'label', counts: 'labels', title: 'label' },
  { key: 't', field: 'topic', counts: 'topics', title: 'topic' },
  { key: 'o', field: 'origin', counts: 'origins', title: 'origin' },
  { key: 'd', field: 'dropped', counts: 'dropped', title: 'drop reason' },
] as const;

export function filterPicker(
  { field, counts, title }: (typeof FILTERS)[number],
  dataset: NonNullable<Entry['dataset']>,
  criteria: Criteria,
  change: (next: Criteria) => void,
): ReactNode {
  const choices = Object.entries(dataset[counts])
    .filter(([value]) => field !== 'dropped' || value !== QUARANTINED)
    .map(([value, count]) => ({ value, note: formatCount(count) }));
  const pick = (values: string[]): void => change({ ...criteria, [field]: values.length > 0 ? values : undefined });
  return <Picker title={`Filter by ${title}`} choices={choices} chosen={criteria[field]} several onPick={pick} />;
}

export function filtersLine(criteria: Criteria): Line {
  return FILTERS.map(
    ({ field }) => criteria[field] && [dim(`${field} `), styled('accent', criteria[field].join(', ')), '  '],
  );
}
