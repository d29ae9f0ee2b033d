import { existsSync } from 'node:fs';
import { UsageError } from '../../base/errors.js';
import { writeAtomically } from '../../corpus/formats/write.js';
import { stepsByName } from '../../steps/catalogue.js';
import { fieldsOf } from '../../steps/core/fields.js';
import type { Removal } from '../../steps/data/remove.js';
import type { Entry } from '../../steps/queries/overview.js';
import { expandHome } from '../dialogs/file-picker.js';
import { Ask, Confirm } from '../dialogs/questions.js';
import { dim } from '../draw/text.js';
import type { Workbench } from '../shell/workbench.js';
import { testSetFor } from './suggestions.js';

/** Puts an entry into the first of a step's main options that takes its kind. */
export function optionsFor(name: string, entry: Entry | undefined, entries: readonly Entry[]): Record<string, unknown> {
  const step = stepsByName.get(name);
  if (!step || !entry) return {};
  const field = fieldsOf(step).find(
    ({ role, positional, required }) => (positional || required) && (role === entry.kind || role === 'item'),
  );
  const options = field ? { [field.key]: field.list ? [entry.name] : entry.name } : {};
  if (name !== 'evaluate') return options;
  const classifier = entry.kind === 'classifier' ? entry : entries.findLast(({ kind }) => kind === 'classifier');
  return { classifier: classifier?.name, dataset: classifier && testSetFor(classifier, entries)?.name, ...options };
}

export function askToQuit(workbench: Workbench): unknown {
  const running = workbench.tasks.filter(({ active }) => active).map(({ title }) => title);
  if (running.length === 0) return workbench.quit();
  const text = `Still running: ${running.join(', ')}. Quitting pauses it, and keeps what it has stored.`;
  return workbench.openDialog(<Confirm title="Quit?" text={text} verb="quit" onYes={() => workbench.quit()} />);
}

export async function askToRemove(workbench: Workbench, name: string): Promise<void> {
  workbench.say(`Looking for what else holds the text of ${name}…`);
  const { holders, copies } = (await workbench.ask({ step: 'remove', options: { name, dryRun: true } }))
    .result as Removal;
  workbench.say('');
  const remove = async (): Promise<void> => {
    workbench.say(`Removing ${name}…`);
    await workbench.ask({ step: 'remove', options: { name } }).finally(() => workbench.refresh());
    workbench.say(`Removed ${name}.`);
  };
  const text = [
    `${name} will be erased for good.`,
    holders.length > 0 && [
      '\n\nThese will still hold its text. The remove step can erase them too, with cascade.',
      holders.map((holder) => [`\n  ${holder.name}  `, dim(holder.holds)]),
    ],
    copies.length > 0 &&
      `\n\nSome of the same posts were imported separately as ${copies.map((copy) => copy.name).join(', ')}.`,
  ];
  workbench.openDialog(<Confirm title={`Remove ${name}?`} text={text} verb="remove" onYes={remove} />);
}

export function askToSaveRecipe(workbench: Workbench, entries: readonly Entry[]): void {
  const steps = new Set(entries.filter(({ state }) => state === 'done').map(({ run }) => run)).size;
  if (steps === 0) throw new UsageError('A recipe holds finished steps, and there is none yet.');
  const save = async (typedPath: string): Promise<void> => {
    const path = expandHome(typedPath);
    if (path === '' || existsSync(path)) throw new UsageError('Name a file that does not exist yet.');
    const { recipeOf } = await import('../../steps/queries/recipe.js');
    await writeAtomically(path, recipeOf(entries));
    workbench.say(`Saved. Repeat it with: understudy run ${typedPath}`);
  };
  const scope = entries === workbench.entries ? 'this workspace' : entries.at(-1)!.name;
  const about = `A file for the ${steps === 1 ? 'step' : `${steps} steps`} that made ${scope}.`;
  workbench.openDialog(<Ask title="Save as a recipe" about={about} initial="recipe.yaml" onAnswer={save} />);
}
