import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Failure } from '../../base/errors.js';
import { modelOnDisk } from '../../neural/hub.js';
import type { CardFacts, Stage } from '../../report/dataset-card.js';
import { publicModelName, Sources } from '../../report/sources.js';
import type { Workspace } from '../../store/workspace.js';
import { stepsByName } from '../catalogue.js';
import { commandLine } from '../core/fields.js';
import type { StepContext } from '../core/step.js';
import { visitMembers } from '../data/reading.js';
import { summaryOf } from '../data/summary.js';
import { publicOptions } from './public-options.js';

export async function cardFactsOf(name: string, context: StepContext): Promise<CardFacts> {
  const { workspace } = context;
  const dataset = workspace.dataset(name);
  const sources = new Sources();
  await visitMembers(dataset, { task: 'Reading provenance' }, context, (member) => sources.add(member));
  const { details } = dataset.item;
  return {
    ...details,
    name,
    labels: summaryOf(name, details).labels,
    sources,
    stages: [...new Set(lineOf(name, workspace))].map((each) => stageOf(each, workspace)),
    licences: new Map([...sources.models].map((model) => [publicModelName(model), licenceOf(model)])),
  };
}

/** The datasets that its samples came through, oldest first. Those that only gave examples or taught a judge are not among them. */
function lineOf(name: string, workspace: Workspace): string[] {
  const { run } = workspace.items.get(name);
  const { dataset, datasets, extend } = workspace.runs.get(run).options;
  const sources = workspace.items.readBy(run).filter((item) => [dataset, datasets, extend].flat().includes(item.name));
  return [...sources.flatMap((item) => lineOf(item.name, workspace)), name];
}

function stageOf(name: string, workspace: Workspace): Stage {
  const { item } = workspace.dataset(name);
  const run = workspace.runs.get(item.run);
  const step = stepsByName.get(run.step);
  const options = step ? publicOptions(run, (path) => basename(path)) : {};
  for (const key of ['model', 'judge', 'encoder'])
    if (typeof options[key] === 'string') options[key] = publicModelName(options[key]);
  const command = step ? commandLine(run.step, step, options) : run.step;
  const judge = typeof options.judge === 'string' ? options.judge : undefined;
  return { name, step: run.step, command, kept: item.details.size, dropped: item.details.dropped, judge };
}

/** From the front matter of the model's card, if that is on this machine. A served model has none. */
function licenceOf(model: string): string | null {
  try {
    const folder = modelOnDisk(model.replace(/^local:/, ''))?.folder;
    const card = folder && join(folder, 'README.md');
    if (!card || !existsSync(card)) return null;
    const frontMatter = /^---\r?\n([\s\S]*?)\n---/.exec(readFileSync(card, 'utf8'))?.[1] ?? '';
    const field = (key: string): string | undefined =>
      new RegExp(String.raw`^${key}:\s*(?:- )?["']?([\w.+-]+)`, 'm').exec(frontMatter)?.[1];
    return field('license_name') ?? field('license') ?? null;
  } catch (error) {
    if (error instanceof Failure) return null;
    throw error;
  }
}
