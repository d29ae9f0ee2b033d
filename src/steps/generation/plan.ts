import type { z } from 'zod';
import { sum, Tally } from '../../base/collections.js';
import { digest } from '../../base/digest.js';
import { UsageError } from '../../base/errors.js';
import { bundledDataset } from '../../corpus/bundled.js';
import { labelsOf, loadScheme, type Scheme } from '../../corpus/scheme.js';
import type { Design } from '../../generate/composer.js';
import { type ExamplePool, type ExampleSource, labelledExamples } from '../../generate/examples.js';
import { defaultPrompt, loadPrompt, type Prompt } from '../../generate/prompt.js';
import { type Cell, labelShares, planCells } from '../../generate/quotas.js';
import type { CellReport } from '../../generate/schedule.js';
import { chooseTopics, loadTopics, type Topic } from '../../generate/topics.js';
import type { Dataset } from '../../store/dataset.js';
import type { Workspace } from '../../store/workspace.js';
import { parsePairs } from '../core/pairs.js';
import type { StepContext } from '../core/step.js';
import { DEFAULT_COUNT, DEFAULT_SHOTS, type generateOptions } from './index.js';

type Options = z.output<typeof generateOptions>;

export function choosePrompt(name: string | undefined, scheme: Scheme, builtIn: boolean): Prompt {
  return name === undefined ? defaultPrompt(scheme, builtIn) : loadPrompt(name, builtIn);
}

export function requireSlot(prompt: Prompt, slot: string, flag: string): void {
  if (prompt.wording.has(slot)) return;
  throw new UsageError(
    `The prompt "${prompt.name}" has no {{${slot}}} slot, which ${flag} needs. Use another --prompt.`,
  );
}

export async function planDesign(options: Options, builtIn: boolean, context: StepContext): Promise<Design> {
  const { seed, pairs, temperature, maxTokens } = options;
  const base = options.extend === undefined ? undefined : context.workspace.dataset(options.extend);
  const scheme = options.scheme === undefined && base ? base.scheme : loadScheme(options.scheme ?? 'binary');
  if (base && base.scheme.name !== scheme.name) {
    throw new UsageError(`"${base.name}" has the scheme ${base.scheme.name}. Leave out --scheme to extend it.`);
  }
  const cells = base ? missingCells(base, options, context.workspace) : freshCells(scheme, options);
  let prompt = choosePrompt(options.prompt, scheme, builtIn);
  if (pairs && !(builtIn && prompt.axes.stances.length > 0)) requireSlot(prompt, 'original', '--pairs');
  if (options.match !== undefined) {
    if (!builtIn) requireSlot(prompt, 'words', '--match');
    const { matchedAxes } = await import('../../generate/likeness.js');
    const { members } = poolOf(options.match, context.workspace);
    prompt = { ...prompt, axes: await matchedAxes(prompt.axes, scheme, members, { seed, builtIn }, context) };
  }
  const topics = [...new Set(cells.flatMap(({ topic }) => topic ?? []))];
  const examples = await exampleSource(options, { scheme, prompt, topics }, context);
  // With the first run's streams, an extension would ask for the same posts again.
  const stream = digest([seed, base?.item.hash]);
  return { scheme, prompt, cells, stream, builtIn, pairs, examples, temperature, maxTokens };
}

function freshCells(scheme: Scheme, options: Options, topics = chooseTopics(scheme, options)): Cell[] {
  const shares = labelShares(scheme, parsePairs(options.balance, '--balance', 'last'));
  return planCells(options.count ?? DEFAULT_COUNT, scheme, shares, topics);
}

/** What each cell lacks: of the quotas that the dataset was generated to, unless the options set new ones. */
function missingCells(base: Dataset, options: Options, workspace: Workspace): Cell[] {
  const { scheme } = base;
  const held = new Tally();
  const cellKey = (topic: string | null | undefined, label: string | null): string => JSON.stringify([topic, label]);
  const first = generatedQuotas(base.name, workspace)?.filter(({ label }) => labelsOf(scheme).includes(label));
  const ids = first?.map(({ topic }) => topic) ?? Object.keys(base.item.details.topics);
  const known = loadTopics(options.topicFile);
  const topicOf = (id: string): Topic =>
    known.find((topic) => topic.id === id) ?? { id, definition: '', themes: [], everyday: [] };
  const chosen = options.topics || options.noTopics;
  const topics = chosen ? chooseTopics(scheme, options) : [...new Set(ids)].flatMap((id) => (id ? topicOf(id) : []));
  for (const { topic, label, origin } of base.members()) {
    if (origin !== 'augmented') held.add(cellKey(topics.length > 0 ? topic : null, label));
  }
  const quotas = first?.length ? first : undefined;
  if (options.count === undefined && !quotas) {
    throw new UsageError(`The size that "${base.name}" should have is not known. Give it with --count.`);
  }
  const count = options.count ?? sum(quotas!.map(({ quota }) => quota));
  const unchanged = quotas && options.count === undefined && options.balance.length === 0 && !options.noTopics;
  const wanted = freshCells(scheme, { ...options, count }, topics).map((cell) => {
    const own = quotas?.find(({ topic, label }) => topic === (cell.topic?.id ?? null) && label === cell.label);
    return unchanged ? { ...cell, quota: own?.quota ?? 0 } : cell;
  });
  return wanted.map((cell) => ({
    ...cell,
    quota: Math.max(0, cell.quota - (held.get(cellKey(cell.topic?.id ?? null, cell.label)) ?? 0)),
  }));
}

/** Follows a dataset back to the `generate` that it came from. */
function generatedQuotas(name: string, workspace: Workspace): readonly CellReport[] | undefined {
  const item = workspace.items.find(name);
  if (!item) return undefined;
  const { step, options, inputs, result } = workspace.runs.get(item.run);
  if (step === 'generate' && options.extend === undefined) return (result as { cells: CellReport[] }).cells;
  const sources = step === 'generate' ? [String(options.extend)] : inputs;
  // A name can be taken again after a removal, so only older items can be sources.
  const older = sources.filter((source) => {
    const found = workspace.items.find(source);
    return found?.kind === 'dataset' && found.id < item.id;
  });
  return older.length === 1 ? generatedQuotas(older[0]!, workspace) : undefined;
}

function poolOf(name: string, workspace: Workspace): ExamplePool {
  const dataset = workspace.dataset(name);
  const members = [...dataset.members()];
  if (members.length === 0) throw new UsageError(`"${name}" has no posts. Name another dataset.`);
  return { name, scheme: dataset.scheme, members };
}

async function exampleSource(
  { examples, shots = examples === undefined ? 0 : DEFAULT_SHOTS, seed }: Options,
  { scheme, prompt, topics }: { scheme: Scheme; prompt: Prompt; topics: readonly Topic[] },
  context: StepContext,
): Promise<ExampleSource | undefined> {
  if (shots === 0) return undefined;
  requireSlot(prompt, 'examples', '--shots');
  const pool =
    examples === undefined ? { name: 'starter', ...bundledDataset('starter') } : poolOf(examples, context.workspace);
  if (pool.members.every(({ label }) => label === null)) {
    const { retrievedExamples } = await import('../../generate/likeness.js');
    return retrievedExamples(pool.members, { scheme, axes: prompt.axes, topics }, { shots, seed }, context);
  }
  if (pool.scheme.name !== scheme.name && !(scheme.name in pool.scheme.collapses)) {
    throw new UsageError(`The posts of ${pool.name} have no ${scheme.name} labels. Name other posts with --examples.`);
  }
  return labelledExamples(pool, scheme, shots, seed);
}
