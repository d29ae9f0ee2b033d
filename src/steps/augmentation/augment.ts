import type { Augmenter } from '../../augment/augmenter.js';
import { families, Outcome, type Plan } from '../../augment/families.js';
import { type Reader, readerFor } from '../../augment/reading.js';
import { sum } from '../../base/collections.js';
import { digest } from '../../base/digest.js';
import { formatTable } from '../../base/display.js';
import { UsageError } from '../../base/errors.js';
import type { Member } from '../../corpus/sample.js';
import { labelsOf, type Scheme } from '../../corpus/scheme.js';
import type { Estimate } from '../../generate/estimate.js';
import { formatDollars } from '../../providers/prices.js';
import type { Dataset } from '../../store/dataset.js';
import type { StepContext } from '../core/step.js';
import { visitMembers } from '../data/reading.js';
import { type DatasetSummary, describeCounts, describeDataset, summaryOf } from '../data/summary.js';
import { presentEstimate } from '../generation/open-model.js';
import type { AugmentOptions } from './index.js';
import { Translation } from './translation.js';

export interface AugmenterCounts {
  readonly children: number;
  /** Children whose label the patterns do not bear out. They are among `children`. */
  readonly unvouched: number;
  /** Parents that it could not change. */
  readonly unchanged: number;
  readonly dropped: Readonly<Record<string, number>>;
}

export interface AugmentResult extends DatasetSummary {
  readonly parents: number;
  readonly children: number;
  readonly augmenters: Readonly<Record<string, AugmenterCounts>>;
  /** The translator's replies by status, and their cost in US dollars if its price is known. */
  readonly translation?: { readonly replies: Readonly<Record<string, number>>; readonly cost: number | null };
  readonly dryRun?: Estimate;
}

/** Enough to keep a model's batches full, and few enough to hold with a hundred copies each. */
const PARENTS_A_BATCH = 256;
/** Each of OpenAI's batches may take a day, so there should be few. */
const PARENTS_A_REMOTE_BATCH = 10_000;

export async function run(options: AugmentOptions, context: StepContext): Promise<AugmentResult> {
  const { name, copies, filter } = options;
  const dataset = context.workspace.dataset(options.dataset);
  const { scheme } = dataset;
  const names = [...new Set(options.with)];
  const isParent = parentTest(options, dataset);
  const reader = readerFor(scheme);
  const translation = names.includes('backtranslate') ? await Translation.open(options, context) : undefined;
  if (options.dryRun) {
    if (!translation)
      throw new UsageError('--dry-run is for backtranslate. The other augmenters send and cost nothing.');
    const dryRun = await translation.estimate(dataset, isParent, context);
    return { ...summaryOf(name, dataset.item.details), parents: 0, children: 0, augmenters: {}, dryRun };
  }
  if (options.labels && names.includes('emoji')) {
    context.emit({
      type: 'note',
      message: 'Only some labels get emoji, so a classifier may learn that as a shortcut.',
    });
  }

  const augmenters: Augmenter[] = [];
  for (const each of names) {
    const augmenter = await openAugmenter(each, options, scheme, reader, translation);
    const checked = augmenter.mayDrift && filter === 'verdict';
    augmenters.push(checked ? (await import('../../augment/meaning.js')).withMeaningCheck(augmenter) : augmenter);
  }
  const parentsABatch = options.batch ? PARENTS_A_REMOTE_BATCH : PARENTS_A_BATCH;
  const isKnown = await earlierChildren(dataset, context);
  const plan: Plan = { augmenters, copies, filter, reader, parentsABatch, isParent, isKnown };
  const outcomes = names.map(() => new Outcome());

  const writer = context.run.startDataset(name, scheme);
  const total = dataset.item.details.size;
  let done = 0;
  let parents = 0;
  context.emit({ type: 'progress', task: 'Augmenting', done, total, unit: 'samples' });
  for await (const family of families(dataset.members(), plan, outcomes, context)) {
    for (const member of family) writer.add(member);
    if (isParent(family[0]!)) parents++;
    if (++done % PARENTS_A_BATCH === 0)
      context.emit({ type: 'progress', task: 'Augmenting', done, total, unit: 'samples' });
  }
  return {
    ...summaryOf(name, writer.finish()),
    parents,
    children: sum(outcomes.map(({ children }) => children)),
    augmenters: Object.fromEntries(
      outcomes.map((outcome, at) => [names[at], { ...outcome, dropped: outcome.dropped.toJSON() }]),
    ),
    translation: translation?.summary(),
  };
}

function parentTest({ labels, filter }: AugmentOptions, { name, scheme, item }: Dataset): (member: Member) => boolean {
  const unknown = labels?.find((label) => !labelsOf(scheme).includes(label));
  if (unknown !== undefined) {
    throw new UsageError(`"${unknown}" is not a label of ${name}. Choose from: ${labelsOf(scheme).join(', ')}.`);
  }
  if (filter === 'positive' && !scheme.patterns) {
    throw new UsageError(`--filter positive needs patterns, and the scheme ${scheme.name} names none.`);
  }
  if (filter === 'positive' && labels?.some((label) => !scheme.atRisk.includes(label))) {
    throw new UsageError(
      `--filter positive keeps what the patterns match, so it suits only: ${scheme.atRisk.join(', ')}.`,
    );
  }
  const chosen = labels ?? (filter === 'positive' ? scheme.atRisk : undefined);
  if (chosen && !chosen.some((label) => item.details.labels[label])) {
    throw new UsageError(`${name} has no sample labelled ${chosen.join(' or ')}, so there is nothing to augment.`);
  }
  return ({ label }) => !chosen || (label !== null && chosen.includes(label));
}

async function openAugmenter(
  name: AugmentOptions['with'][number],
  { seed, encoder, phrases, emoji }: AugmentOptions,
  scheme: Scheme,
  reader: Reader,
  translation: Translation | undefined,
): Promise<Augmenter> {
  switch (name) {
    case 'contextual':
      return (await import('../../augment/contextual.js')).contextualAugmenter(seed, reader, encoder);
    case 'rule':
      return (await import('../../augment/rule.js')).ruleAugmenter(seed, phrases);
    case 'backtranslate':
      return (await import('../../augment/backtranslate.js')).backtranslateAugmenter(
        seed,
        translation!.translator,
        reader,
      );
    case 'truncate':
      return (await import('../../augment/truncate.js')).truncateAugmenter(seed, scheme);
    case 'emoji':
      return (await import('../../augment/emoji.js')).emojiAugmenter(seed, emoji);
  }
}

/** A dataset that was augmented before may hold the very child that its parent would get now. */
async function earlierChildren(dataset: Dataset, context: StepContext): Promise<Plan['isKnown']> {
  if (!dataset.item.details.origins.augmented) return () => false;
  const known = new Set<string>();
  await visitMembers(dataset, { task: 'Reading' }, context, ({ parent, text }) => {
    if (parent) known.add(digest([parent, text]));
  });
  return (parent, text) => known.has(digest([parent, text]));
}

export function present(result: AugmentResult): string {
  if (result.dryRun) return presentEstimate(result.dryRun);
  const rows = Object.entries(result.augmenters).map(([name, { children, unvouched, unchanged, dropped }]) => [
    name,
    children,
    unvouched,
    unchanged,
    describeCounts(dropped) || 'none',
  ]);
  const header = ['augmenter', 'children', 'of them unvouched', 'parents unchanged', 'children dropped'];
  const lines = [describeDataset(result), '', formatTable([header, ...rows])];
  if (result.translation) {
    const { replies, cost } = result.translation;
    lines.push('', `Translations: ${describeCounts(replies) || 'none'}${cost ? `, for ${formatDollars(cost)}` : ''}.`);
  }
  return lines.join('\n');
}
