import type { z } from 'zod';
import { sum } from '../../base/collections.js';
import { formatCount, formatTable } from '../../base/display.js';
import { bundledDataset } from '../../corpus/bundled.js';
import type { Sample } from '../../corpus/sample.js';
import { labelsOf } from '../../corpus/scheme.js';
import type { FindSample } from '../../filter/filter.js';
import { Funnel, type Stage, UNLABELLED } from '../../filter/funnel.js';
import { Originals } from '../../filter/originals.js';
import { standardFilters } from '../../filter/standard.js';
import { sampleFinder } from '../../store/samples.js';
import type { Workspace } from '../../store/workspace.js';
import type { StepContext } from '../core/step.js';
import { visitMembers } from '../data/reading.js';
import { type DatasetSummary, describeCounts, describeDataset, summaryOf } from '../data/summary.js';
import type { filterOptions } from './index.js';

export interface Filtered extends DatasetSummary {
  /** The labels of the kept samples that came in. */
  readonly entered: Readonly<Record<string, number>>;
  readonly funnel: readonly Stage[];
  /** Every dropped sample of the new dataset by reason, with those that earlier steps dropped. */
  readonly dropped: Readonly<Record<string, number>>;
  readonly tags: Readonly<Record<string, number>>;
}

export async function run(options: z.output<typeof filterOptions>, context: StepContext): Promise<Filtered> {
  const { workspace } = context;
  const dataset = workspace.dataset(options.dataset);
  const { scheme } = dataset;
  const examples = new Originals();
  if (options.examples) {
    await visitMembers(workspace.dataset(options.examples), { task: 'Reading examples' }, context, (example) =>
      examples.add(example),
    );
  }
  const findSample = finderIn(workspace);
  const funnel = new Funnel(standardFilters({ ...options, scheme, examples, findSample }), findSample);
  const writer = context.run.startDataset(options.name, scheme);
  await visitMembers(dataset, { task: 'Filtering', includeDropped: true }, context, (member) =>
    writer.add(funnel.pass(member)),
  );
  const details = writer.finish();

  const labels = [...labelsOf(scheme), UNLABELLED].filter((label) => funnel.entered.has(label));
  return {
    ...summaryOf(options.name, details),
    entered: Object.fromEntries(labels.map((label) => [label, funnel.entered.get(label)!])),
    funnel: funnel.stages(),
    dropped: details.dropped,
    tags: funnel.tags.toJSON(),
  };
}

/** Prompts take their examples from the starter corpus by default, and that need not be in the workspace. */
function finderIn({ database }: Workspace): FindSample {
  const findStored = sampleFinder(database);
  let starter: Map<string, Sample> | undefined;
  return (id) => {
    const stored = findStored(id);
    if (stored) return stored;
    starter ??= new Map(bundledDataset('starter').members.map((member) => [member.id, member]));
    return starter.get(id);
  };
}

export function present(filtered: Filtered): string {
  const { entered, funnel, tags } = filtered;
  const labels = Object.keys(entered);
  const table = formatTable([
    ['check', 'dropped as', ...labels, 'left'],
    ['(read)', '', ...Object.values(entered), sum(Object.values(entered))],
    ...funnel.map((stage) => [
      stage.check,
      stage.reason ?? '',
      ...labels.map((label) => (Object.hasOwn(stage.labels, label) ? `-${formatCount(stage.labels[label]!)}` : '')),
      stage.left,
    ]),
  ]);
  const tagged = describeCounts(tags);
  return [table, '', describeDataset(filtered), ...(tagged ? [`Kept and tagged: ${tagged}`] : [])].join('\n');
}
