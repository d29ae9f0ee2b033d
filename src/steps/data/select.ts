import type { z } from 'zod';
import { Failure, UsageError } from '../../base/errors.js';
import { QUARANTINED } from '../../corpus/sample.js';
import { labelsOf } from '../../corpus/scheme.js';
import { drawStratified, matcherOf } from '../../corpus/selection.js';
import type { Dataset } from '../../store/dataset.js';
import type { StepContext } from '../core/step.js';
import type { selectOptions } from './options.js';
import { visitMembers } from './reading.js';
import { type DatasetSummary, describeDataset, samples, summaryOf } from './summary.js';

type Options = z.output<typeof selectOptions>;

export interface Selected extends DatasetSummary {
  /** How many of them the source had dropped. */
  readonly restored: number;
}

const STAYS_QUARANTINED = 'Quarantined samples cannot be taken back.';

function checkCriteria({ name, scheme, item }: Dataset, { label, topic, dropped }: Options): void {
  if (dropped?.includes(QUARANTINED)) throw new UsageError(STAYS_QUARANTINED);
  const check = (flag: string, given: readonly string[] | undefined, known: readonly string[]): void => {
    const unknown = given?.find((value) => !known.includes(value));
    if (unknown === undefined) return;
    throw new UsageError(`${flag}: ${name} has no "${unknown}". It has: ${known.slice(0, 50).join(', ') || 'none'}.`);
  };
  check('--label', label, labelsOf(scheme));
  check('--dropped', dropped, Object.keys(item.details.dropped));
  // The counts of topics cover only kept samples.
  if (!dropped?.length) check('--topic', topic, Object.keys(item.details.topics));
}

export async function run(options: Options, context: StepContext): Promise<Selected> {
  const { name, count = Number.POSITIVE_INFINITY, seed } = options;
  const dataset = context.workspace.dataset(options.dataset);
  checkCriteria(dataset, options);
  const matches = matcherOf(options);
  const toRestore = new Set(options.restore);
  const chosen = new Set<number>();
  const candidates: { position: number; label: string | null }[] = [];
  await visitMembers(dataset, { task: 'Selecting', includeDropped: true }, context, (member, position) => {
    if (toRestore.delete(member.id)) {
      if (member.dropped === QUARANTINED) throw new UsageError(`--restore ${member.id}: ${STAYS_QUARANTINED}`);
      chosen.add(position);
    } else if (matches(member)) candidates.push({ position, label: member.label });
  });
  if (toRestore.size > 0) throw new UsageError(`--restore: ${dataset.name} has no sample ${[...toRestore][0]}.`);

  const labels = candidates.map(({ label }) => label);
  for (const index of count < labels.length ? drawStratified(labels, count, seed) : labels.keys()) {
    chosen.add(candidates[index]!.position);
  }
  if (chosen.size === 0)
    throw new Failure(`No sample of ${dataset.name} fits. See \`understudy show ${dataset.name}\`.`);
  if (options.count !== undefined && count > labels.length) {
    context.emit({ type: 'note', message: `Only ${samples(labels.length)} fit, so all are taken.` });
  }

  const writer = context.run.startDataset(name, dataset.scheme);
  let restored = 0;
  await visitMembers(dataset, { task: 'Writing', includeDropped: true }, context, (member, position) => {
    if (!chosen.has(position) || member.dropped === QUARANTINED) return;
    if (member.dropped === null) return writer.add(member);
    restored++;
    writer.add({ ...member, dropped: null, tags: [...member.tags, `restored:${member.dropped}`] });
  });
  return { ...summaryOf(name, writer.finish()), restored };
}

export function present(selected: Selected): string {
  return describeDataset(selected) + (selected.restored > 0 ? `\nTaken back: ${samples(selected.restored)}` : '');
}
