import type { z } from 'zod';
import { digest } from '../../base/digest.js';
import { UsageError } from '../../base/errors.js';
import { bundledDataset } from '../../corpus/bundled.js';
import { loadScheme, type Scheme } from '../../corpus/scheme.js';
import type { Design } from '../../generate/composer.js';
import { type ExamplePool, type ExampleSource, labelledExamples } from '../../generate/examples.js';
import { defaultPrompt, loadPrompt, type Prompt } from '../../generate/prompt.js';
import type { Topic } from '../../generate/topics.js';
import type { Workspace } from '../../store/workspace.js';
import type { StepContext } from '../core/step.js';
import { freshCells, missingCells } from './cells.js';
import { DEFAULT_SHOTS, type generateOptions } from './index.js';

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
