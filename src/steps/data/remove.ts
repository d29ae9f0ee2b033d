import type { z } from 'zod';
import { sum } from '../../base/collections.js';
import { formatTable } from '../../base/display.js';
import { Incomplete } from '../../base/errors.js';
import { deleteStored, isErasureUnfinished, scrub } from '../../store/erase.js';
import { holdersOf, separateCopiesOf } from '../../store/holders.js';
import type { Item } from '../../store/items.js';
import { countDecisions } from '../../store/reviews.js';
import type { Workspace } from '../../store/workspace.js';
import { classifiersTrainedOn } from '../classifiers/seen.js';
import type { StepContext } from '../core/step.js';
import { findStored } from './find-stored.js';
import type { removeOptions } from './options.js';

export interface Removal {
  readonly dryRun: boolean;
  readonly removed: readonly string[];
  /** How many reviewers' decisions go with them. */
  readonly decisions: number;
  /** What still holds its text. */
  readonly holders: readonly { name: string; kind: string; holds: string }[];
  /** Datasets with some of the same real posts from another import. `--cascade` spares them, as they are data of their own. */
  readonly copies: readonly { name: string; count: number }[];
}

/** Classifiers know their real training samples even after a move between workspaces. */
function trainedOn(workspace: Workspace, { name, kind }: Item): string[] {
  function* realIds(): Generator<string> {
    for (const { id, origin } of workspace.dataset(name).members()) if (origin === 'real') yield id;
  }
  return kind === 'dataset' ? classifiersTrainedOn(workspace, realIds()) : [];
}

function scrubbed(workspace: Workspace, removal: Removal): Removal {
  if (scrub(workspace)) return removal;
  throw new Incomplete(
    'Another program is reading the workspace, so its write-ahead log still holds the text. Close that program, and run the same command.',
    removal,
  );
}

export function run({ name, cascade, dryRun }: z.output<typeof removeOptions>, { workspace }: StepContext): Removal {
  const isGone = !workspace.items.find(name) && !workspace.runs.findUnfinished(name);
  if (isGone && !dryRun && isErasureUnfinished(workspace)) {
    return scrubbed(workspace, { dryRun, removed: [], decisions: 0, holders: [], copies: [] });
  }
  const target = findStored(workspace, name);
  const holders = target.item ? holdersOf(workspace, target.item, trainedOn(workspace, target.item)) : [];
  const doomed = [target, ...(cascade ? holders : [])];
  const removal = {
    dryRun,
    removed: doomed.map((stored) => stored.name),
    decisions: sum(doomed.map(({ item }) => (item ? countDecisions(workspace.database, item.id) : 0))),
    holders: cascade ? [] : holders.map(({ name, item, holds }) => ({ name, kind: item?.kind ?? 'run', holds })),
    copies: target.item ? separateCopiesOf(workspace, target.item, holders) : [],
  };
  if (dryRun) return removal;
  deleteStored(workspace, doomed);
  return scrubbed(workspace, removal);
}

export function present({ dryRun, removed, decisions, holders, copies }: Removal): string {
  if (removed.length === 0) return 'Finished an earlier erasure. Nothing of that name is left.';
  const lines = [`${dryRun ? 'Would remove' : 'Removed'} ${removed.join(', ')}.`];
  if (decisions > 0) lines.push(`Reviewers' decisions that go too: ${decisions}`);
  if (holders.length > 0) {
    lines.push(
      `These ${dryRun ? 'would ' : ''}still hold its text:`,
      formatTable(holders.map(({ name, kind, holds }) => [`  ${name}`, kind, holds])),
      dryRun ? 'Add --cascade to erase them too.' : 'Erase each with `understudy remove NAME --cascade`.',
    );
  }
  if (copies.length > 0) {
    lines.push(
      'These were imported separately and have some of the same posts. Erase each by its own name:',
      formatTable(copies.map(({ name, count }) => [`  ${name}`, count])),
    );
  }
  return lines.join('\n');
}
