import type { z } from 'zod';
import { Tally } from '../../base/collections.js';
import { UsageError } from '../../base/errors.js';
import type { Scheme } from '../../corpus/scheme.js';
import { type Cell, labelShares, planCells } from '../../generate/quotas.js';
import { chooseTopics } from '../../generate/topics.js';
import type { Dataset } from '../../store/dataset.js';
import type { Item } from '../../store/items.js';
import type { Workspace } from '../../store/workspace.js';
import { parsePairs } from '../core/pairs.js';
import { DEFAULT_COUNT, type generateOptions } from './index.js';

/** The options that set quotas. */
type Targets = Pick<
  z.output<typeof generateOptions>,
  'count' | 'balance' | 'topics' | 'topicFile' | 'noTopics' | 'extend'
>;

export function freshCells(scheme: Scheme, targets: Targets): Cell[] {
  const shares = labelShares(scheme, parsePairs(targets.balance, '--balance', 'last'));
  return planCells(targets.count ?? DEFAULT_COUNT, scheme, shares, chooseTopics(scheme, targets));
}

/** What each cell lacks, of the quotas that the dataset was generated to. Options that are given replace the old ones. */
export function missingCells(base: Dataset, given: Targets, workspace: Workspace): Cell[] {
  const earlier = targetsBehind(base.item, workspace);
  if (!earlier && given.count === undefined) {
    throw new UsageError(`The size that "${base.name}" should have is not known. Give it with --count.`);
  }
  const noTopics = Object.keys(base.item.details.topics).length === 0;
  const cells = freshCells(base.scheme, laidOver(earlier ?? { balance: [], noTopics }, given));
  const byTopic = cells[0]!.topic !== null;
  const keyOf = (topic: string | null | undefined, label: string | null): string => `${byTopic && topic}\n${label}`;
  const held = new Tally();
  for (const { topic, label, origin } of base.members()) if (origin !== 'augmented') held.add(keyOf(topic, label));
  return cells.map(({ topic, label, quota }) => ({
    topic,
    label,
    quota: Math.max(0, quota - (held.get(keyOf(topic?.id, label)) ?? 0)),
  }));
}

function laidOver(earlier: Targets, given: Targets): Targets {
  const { topics, topicFile, noTopics } = given.topics || given.topicFile || given.noTopics ? given : earlier;
  const { balance } = given.balance.length > 0 ? given : earlier;
  return { count: given.count ?? earlier.count, balance, topics, topicFile, noTopics };
}

/** Follows a dataset back through the steps that made it, as far as a `generate`. */
function targetsBehind(item: Item, workspace: Workspace): Targets | undefined {
  const { step, options, inputs } = workspace.runs.get(item.run);
  const own = step === 'generate' ? (options as Targets) : undefined;
  if (own && own.extend === undefined) return own;
  const sources = (own ? [own.extend!] : inputs)
    .flatMap((name) => workspace.items.find(name) ?? [])
    // A name can be taken again after a removal, so only an older item can be a source.
    .filter(({ kind, id }) => kind === 'dataset' && id < item.id);
  const earlier = sources.length === 1 ? targetsBehind(sources[0]!, workspace) : undefined;
  if (own && earlier) return laidOver(earlier, own);
  return own?.count === undefined ? earlier : own;
}
