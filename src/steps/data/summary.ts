import { formatCount } from '../../base/display.js';
import { labelsOf } from '../../corpus/scheme.js';
import type { DatasetDetails } from '../../store/dataset.js';

export interface DatasetSummary {
  readonly name: string;
  readonly scheme: string;
  readonly size: number;
  /** In the scheme's order. */
  readonly labels: Readonly<Record<string, number>>;
}

export function summaryOf(name: string, { scheme, size, labels }: DatasetDetails): DatasetSummary {
  const order = labelsOf(scheme);
  const ordered = Object.entries(labels).sort(([one], [other]) => order.indexOf(one) - order.indexOf(other));
  return { name, scheme: scheme.name, size, labels: Object.fromEntries(ordered) };
}

export function describeCounts(counts: Readonly<Record<string, number>>): string {
  return Object.entries(counts)
    .map(([name, count]) => `${name} ${formatCount(count)}`)
    .join(', ');
}

export function samples(count: number): string {
  return `${formatCount(count)} ${count === 1 ? 'sample' : 'samples'}`;
}

export function describeDataset({ name, scheme, size, labels }: DatasetSummary): string {
  const counts = describeCounts(labels);
  return `${name}: ${samples(size)}, ${counts ? `${scheme} (${counts})` : 'unlabelled'}`;
}
