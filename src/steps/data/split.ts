import type { z } from 'zod';
import { formatCount } from '../../base/display.js';
import { Failure } from '../../base/errors.js';
import type { Work } from '../../base/work.js';
import { Clusters } from '../../corpus/near-duplicates.js';
import { labelsOf } from '../../corpus/scheme.js';
import { assignParts, type Grouped } from '../../corpus/splits.js';
import type { Dataset } from '../../store/dataset.js';
import type { StepContext } from '../core/step.js';
import type { splitOptions } from './options.js';
import { plannedParts } from './parts.js';
import { visitMembers } from './reading.js';
import { type DatasetSummary, describeDataset, summaryOf } from './summary.js';

export interface Split {
  readonly parts: readonly DatasetSummary[];
  /** How many sets of samples had to stay together, for sharing a group or being near-duplicates. */
  readonly clusters: number;
}

/** The kept members' labels and clusters. Positions count dropped members too, and so outlast a quarantine meanwhile. */
async function clustered(dataset: Dataset, work: Work): Promise<(Grouped & { position: number })[]> {
  const clusters = new Clusters();
  const labels = labelsOf(dataset.scheme);
  const items: { label: string | null; group: number; position: number }[] = [];
  await visitMembers(dataset, { task: 'Finding near-duplicates', includeDropped: true }, work, (member, position) => {
    if (member.dropped !== null) return;
    clusters.add(member);
    // The scheme's own string, so that a million copies of it are not kept.
    items.push({ label: labels[labels.indexOf(member.label!)] ?? null, group: 0, position });
  });
  for (const [index, item] of items.entries()) item.group = clusters.clusterOf(index);
  return items;
}

export async function run(options: z.output<typeof splitOptions>, context: StepContext): Promise<Split> {
  const planned = plannedParts(options);
  const dataset = context.workspace.dataset(options.dataset);
  const items = await clustered(dataset, context);
  const clusterCount = items.filter(({ group }, index) => group === index).length;
  const assigned = assignParts(
    items,
    planned.map(({ share }) => share),
    options.seed,
  );
  const empty = planned.find((_, part) => !assigned.includes(part));
  if (empty) {
    throw new Failure(
      `${empty.name} would be empty: groups and near-duplicates stay together, and ${dataset.name} has only ${formatCount(clusterCount)} that can be told apart. Give that part a larger share, or use more data. If its groups are not authors, import it again with --ungrouped.`,
    );
  }

  const writers = planned.map(({ name }) => context.run.startDataset(name, dataset.scheme));
  let next = 0;
  await visitMembers(dataset, { task: 'Writing the parts', includeDropped: true }, context, (member, position) => {
    if (items[next]?.position === position) writers[assigned[next++]!]!.add(member);
  });
  const parts = planned.map(({ name }, part) => summaryOf(name, writers[part]!.finish()));
  for (const { name, labels } of parts) {
    const absent = Object.keys(dataset.item.details.labels).filter((label) => !Object.hasOwn(labels, label));
    if (absent.length > 0) context.emit({ type: 'note', message: `${name} has no sample of: ${absent.join(', ')}.` });
  }
  return { parts, clusters: clusterCount };
}

export function present({ parts }: Split): string {
  return parts.map(describeDataset).join('\n');
}
