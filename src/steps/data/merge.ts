import type { z } from 'zod';
import { formatCount } from '../../base/display.js';
import { collapseLabel, commonScheme } from '../../corpus/scheme.js';
import type { StepContext } from '../core/step.js';
import type { mergeOptions } from './options.js';
import { visitMembers } from './reading.js';
import { type DatasetSummary, describeDataset, summaryOf } from './summary.js';

export interface Merged extends DatasetSummary {
  /** Samples that an earlier dataset had already brought. */
  readonly repeated: number;
  /** Those of them that came with another label. The earlier label stands. */
  readonly conflicting: number;
}

export async function run(
  { datasets: names, name }: z.output<typeof mergeOptions>,
  context: StepContext,
): Promise<Merged> {
  const datasets = names.map((each) => context.workspace.dataset(each));
  const labelled = datasets.filter(({ item }) => Object.keys(item.details.labels).length > 0);
  const scheme = commonScheme((labelled.length > 0 ? labelled : datasets.slice(0, 1)).map((dataset) => dataset.scheme));
  const writer = context.run.startDataset(name, scheme);
  const labelsSoFar = new Map<string, string | null>();
  let [repeated, conflicting] = [0, 0];
  // Labelled datasets go first, so that a sample in both kinds keeps its label.
  for (const dataset of [...labelled, ...datasets.filter((each) => !labelled.includes(each))]) {
    await visitMembers(dataset, { task: `Merging ${dataset.name}` }, context, (member) => {
      const label = member.label === null ? null : collapseLabel(member.label, dataset.scheme, scheme);
      if (labelsSoFar.has(member.id)) {
        repeated++;
        if (labelsSoFar.get(member.id) !== label) conflicting++;
        return;
      }
      labelsSoFar.set(member.id, label);
      writer.add({ ...member, label });
    });
  }
  return { ...summaryOf(name, writer.finish()), repeated, conflicting };
}

export function present(merged: Merged): string {
  const { repeated, conflicting } = merged;
  const lines = [describeDataset(merged)];
  if (repeated > 0) lines.push(`In more than one dataset, and kept once: ${formatCount(repeated)}`);
  if (conflicting > 0)
    lines.push(`Of those, labelled differently (the first label stands): ${formatCount(conflicting)}`);
  return lines.join('\n');
}
