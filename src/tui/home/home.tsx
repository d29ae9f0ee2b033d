import { type ReactNode, useMemo, useState } from 'react';
import { ancestryOf } from '../../steps/queries/overview.js';
import { openEntry, openForm, openStepMenu, openTask } from '../navigation.js';
import { TryText } from '../results/try-text.js';
import { movementKeys, useBody, useWorkbench } from '../shell/hooks.js';
import type { Binding } from '../shell/keys.js';
import { Screen } from '../shell/screen.js';
import { askToQuit, askToRemove, askToSaveRecipe, optionsFor } from './actions.js';
import { homeLines, homeRows } from './view.js';

export function Home(): ReactNode {
  const workbench = useWorkbench();
  const body = useBody();
  const { entries, tasks } = workbench;
  const standings = tasks.map(({ state, seen }) => [state, seen]).join();
  const rows = useMemo(() => homeRows(entries, tasks), [entries, tasks, standings]);
  const [chosen, choose] = useState<string>();
  const cursor = Math.max(
    0,
    rows.findIndex(({ id }) => id === chosen),
  );
  const { entry, task, suggestion } = rows[cursor] ?? {};

  const open = (): unknown => {
    if (entry) return openEntry(workbench, entry);
    // On the way back, the cursor waits at whatever comes next.
    choose(undefined);
    return task ? openTask(workbench, task) : suggestion && openForm(workbench, suggestion);
  };
  const stepKey = (keys: string, step: string, hinted: boolean): Binding => ({
    keys,
    hint: hinted ? step : undefined,
    help: `${step}${entry && step !== 'import' && step !== 'generate' ? ', starting from the selected item' : ''}`,
    run: () => openForm(workbench, { step, options: optionsFor(step, entry, entries) }),
  });
  const kind = entry?.kind;
  const firstStored = rows.findIndex((row) => row.entry);
  const keys = [
    { keys: 'enter', hint: suggestion ? 'start' : entry?.state === 'unfinished' ? 'resume' : 'open', run: open },
    { keys: 'space :', hint: 'all steps', run: () => openStepMenu(workbench, entry) },
    { keys: 'esc', run: () => choose(undefined) },
    { keys: 'q', hint: 'quit', run: () => askToQuit(workbench) },
    stepKey('g', 'generate', !entry),
    stepKey('i', 'import', !entry),
    stepKey('t', 'train', kind === 'dataset'),
    stepKey('e', 'evaluate', kind === 'classifier'),
    stepKey('a', 'augment', kind === 'dataset'),
    stepKey('f', 'filter', kind === 'dataset'),
    stepKey('r', 'review', kind === 'dataset'),
    stepKey('x', 'export', false),
    {
      keys: 'p',
      hint: 'try a text',
      help: "type a text, and see each classifier's answer",
      run: () => workbench.open(<TryText />),
    },
    entries.length > 0 && {
      keys: 'w',
      hint: 'recipe',
      help: 'save as a recipe: what made the selected item, or else everything',
      run: () => askToSaveRecipe(workbench, entry ? ancestryOf(entry, entries) : entries),
    },
    entry && { keys: 'd', hint: 'remove', run: () => askToRemove(workbench, entry.name) },
    task && !task.active && { keys: 'd', hint: 'dismiss', run: () => workbench.forget(task) },
    { keys: 'tab', help: 'to the other list', run: () => choose(entry ? undefined : rows[firstStored]?.id) },
    ...movementKeys(cursor, rows.length, body.height >> 1, (index) => choose(rows[index]?.id)),
  ];
  return <Screen title="" lines={homeLines(workbench, rows, cursor, body)} keys={keys} />;
}
