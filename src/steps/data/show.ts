import type { z } from 'zod';
import { formatCount, formatTable } from '../../base/display.js';
import type { DatasetDetails } from '../../store/dataset.js';
import type { RunSummary } from '../../store/runs.js';
import type { Workspace } from '../../store/workspace.js';
import { stepsByName } from '../catalogue.js';
import { commandLine } from '../core/fields.js';
import type { StepContext } from '../core/step.js';
import { findStored } from './find-stored.js';
import { type Listed, listed } from './list.js';
import type { showOptions } from './options.js';
import { describeCounts, summaryOf } from './summary.js';

export interface Ancestor {
  readonly name: string;
  readonly command: string;
}

export interface Shown extends Listed, Partial<Omit<DatasetDetails, 'scheme'>> {
  /** The command that made it, or that resumes it. */
  readonly command: string;
  /** What it was made from, directly or not, oldest first. */
  readonly lineage: readonly Ancestor[];
  /** For any other kind than a dataset: what is stored about it, and its model card or what its command printed. */
  readonly details?: unknown;
  readonly printed?: string;
}

function commandOf({ step, options }: RunSummary): string {
  const definition = stepsByName.get(step);
  return definition ? commandLine(step, definition, options) : step;
}

function lineageOf({ items, runs }: Workspace, run: number): Ancestor[] {
  const ancestors = new Map(items.readBy(run).map((item) => [item.id, item]));
  // A Map's iterator reaches what is added on the way.
  for (const ancestor of ancestors.values())
    for (const item of items.readBy(ancestor.run)) ancestors.set(item.id, item);
  return [...ancestors.values()]
    .sort((one, other) => one.id - other.id)
    .map((item) => ({ name: item.name, command: commandOf(runs.get(item.run)) }));
}

export async function run({ name }: z.output<typeof showOptions>, { workspace }: StepContext): Promise<Shown> {
  const stored = findStored(workspace, name);
  const { item, run: madeBy } = stored;
  const entry = listed(workspace, stored);
  const history = { command: commandOf(madeBy), lineage: lineageOf(workspace, madeBy.id) };
  if (!item) return { ...entry, ...history };
  if (item.kind === 'dataset') {
    const { details } = workspace.dataset(name).item;
    return { ...entry, ...details, ...summaryOf(name, details), ...history };
  }
  const printed =
    item.kind === 'classifier'
      ? (await import('../classifiers/transfer.js')).cardOf(name, { workspace })
      : (await stepsByName.get(madeBy.step)?.load())?.present(madeBy.result);
  return { ...entry, details: item.details, printed, ...history };
}

export function present(shown: Shown): string {
  const { name, kind, state, scheme = '', size, labels = {}, origins = {}, topics = {}, dropped = {} } = shown;
  const facts = [
    [state === 'done' ? kind : state, name],
    ['samples', size === undefined ? '' : formatCount(size)],
    ['scheme', scheme],
    ['labels', describeCounts(labels)],
    ['origins', describeCounts(origins)],
    ['real text', shown.realText ? `in or behind ${formatCount(shown.realText)}` : ''],
    ['topics', describeCounts(topics)],
    ['dropped', describeCounts(dropped)],
    ['started', `${shown.started.slice(0, 16).replace('T', ' ')} UTC`],
    [state === 'unfinished' ? 'resume with' : 'command', shown.command],
  ].filter(([, value]) => value !== '');
  const lineage = shown.lineage.map((ancestor) => [`  ${ancestor.name}`, ancestor.command]);
  return [formatTable(facts), lineage.length > 0 && `Made from:\n${formatTable(lineage)}`, shown.printed]
    .filter(Boolean)
    .join('\n\n');
}
