import type { ReactNode } from 'react';
import { UsageError } from '../base/errors.js';
import type { Evaluation } from '../evaluate/evaluation.js';
import { stepGroups, stepsByName } from '../steps/catalogue.js';
import { parseOptions } from '../steps/core/fields.js';
import type { Entry } from '../steps/queries/overview.js';
import { Browser } from './browser/browser.js';
import { Picker } from './dialogs/picker.js';
import { Confirm } from './dialogs/questions.js';
import { Form } from './forms/form.js';
import { optionsFor } from './home/actions.js';
import { ownScreenOf } from './own-screens.js';
import { Item } from './results/item.js';
import { Results } from './results/results.js';
import { RunView } from './run/run-view.js';
import type { StepCall } from './shell/service.js';
import type { Task } from './shell/task.js';
import type { Workbench } from './shell/workbench.js';
import { Studio } from './studio/studio.js';

export function formOf(call: StepCall, problem?: string): ReactNode {
  return call.step === 'generate' ? <Studio call={call} problem={problem} /> : <Form call={call} problem={problem} />;
}

export function openForm(workbench: Workbench, call: StepCall): void {
  if (!stepsByName.has(call.step)) throw new UsageError(`This release has no step named ${call.step}.`);
  workbench.open(formOf(call));
}

/** Puts the running step, or its own screen, in place of the top layer. Wrong options throw, and change nothing. */
export async function launch(workbench: Workbench, call: StepCall): Promise<void> {
  const options = parseOptions(stepsByName.get(call.step)!, call.options);
  const load = ownScreenOf(call.step, options);
  const start = (): void => workbench.replace(<RunView task={workbench.start(call)} />);
  if (load) {
    const Own = await load();
    workbench.replace(<Own options={options} />);
  } else if (call.step === 'remove' && !options.dryRun) {
    const text = `${options.name} will be erased for good${options.cascade ? ', with all that holds its text' : ''}.`;
    workbench.openDialog(<Confirm title={`Remove ${options.name}?`} text={text} verb="remove" onYes={start} />);
  } else start();
}

export function openTask(workbench: Workbench, task: Task): void {
  workbench.open(<RunView task={task} />);
}

export function viewOf(entry: Entry): ReactNode {
  const { name, kind, details } = entry;
  if (kind === 'dataset') return <Browser dataset={name} />;
  return kind === 'evaluation' ? <Results evaluation={details as Evaluation} /> : <Item entry={entry} />;
}

export function openEntry(workbench: Workbench, entry: Entry): void {
  const task = workbench.tasks.find(({ outputs }) => outputs.includes(entry.name));
  if (entry.kind === 'run' && task?.active) openTask(workbench, task);
  else if (entry.state !== 'unfinished') workbench.open(viewOf(entry));
  // A run that stopped as a pilot is carried on to its end.
  else openForm(workbench, { step: entry.step, options: { ...entry.options, pilot: undefined } });
}

export function openStepMenu(workbench: Workbench, selected: Entry | undefined): void {
  const choices = Object.values(stepGroups).flatMap((steps) =>
    Object.entries(steps).map(([value, { summary }]) => ({ value, note: summary })),
  );
  const pick = ([step]: string[]): void =>
    openForm(workbench, { step: step!, options: optionsFor(step!, selected, workbench.entries) });
  workbench.openDialog(<Picker title="All steps" choices={choices} onPick={pick} />);
}
