import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bundledDataset } from '../../src/corpus/bundled.js';
import { csvLine } from '../../src/corpus/formats/write.js';
import { stepsByName } from '../../src/steps/catalogue.js';
import { command } from '../support/command.js';
import { KEYS, openTerminal } from '../support/terminal.js';
import { scratchFolder, scratchWorkspace } from '../support/workspace.js';

const { enter, escape: back, up, down, tab } = KEYS;
const run = KEYS.control('r');

test('a newcomer goes from nothing to a score, reads the errors, and saves a recipe that repeats it', async () => {
  const { folder, session } = scratchWorkspace();
  const cwd = scratchFolder();
  const rows = bundledDataset('challenge').members.map(({ text, label }) => [
    text,
    label === 'suicidal' ? 'worry' : 'fine',
  ]);
  writeFileSync(
    join(cwd, 'our posts.csv'),
    [['post', 'verdict'], ...rows.toSorted((a, b) => a[1].localeCompare(b[1]))].map(csvLine).join(''),
  );
  const terminal = openTerminal(folder, { cwd });

  await terminal.sees('Load the starter posts');
  await terminal.press(enter, '$ understudy fetch starter');
  await terminal.press(enter, '✓ done');
  await terminal.press(enter, 'Train a classifier on starter');
  await terminal.press(`${enter}${up}${up}svm${enter}`, '$ understudy train starter --name starter-svm --learner svm');
  await terminal.press(run, '✓ done');
  await terminal.press('o', 'not a diagnosis');
  await terminal.press('q', 'Import real posts from a file');

  await terminal.press(down + enter + enter, 'our posts.csv');
  await terminal.press(enter, 'columns  post, verdict');
  await terminal.press(down.repeat(3) + enter, /│ verdict {20}/);
  await terminal.press(down + enter, '--label verdict');
  await terminal.press(down.repeat(3) + enter, /Map the file[\s\S]*fine +90 +→ not mapped/);
  await terminal.press(
    `${enter}non${enter}${enter}suicidal${enter}${back}`,
    /fine +90 +→ non-suicidal *│\n.*worry +90 +→ suicidal[\s\S]*\^r run/,
  );
  await terminal.press(run, '✓ done');

  await terminal.press(enter, 'Score starter-svm on our-posts');
  await terminal.press(enter + enter, '180 real posts');
  const { macroF1, confusion } = session.workspace.items.get('starter-svm-on-our-posts').details;
  expect(terminal.screen).toMatch(new RegExp(`starter-svm +${macroF1.toFixed(3)}`));
  expect(terminal.screen).toContain('keywords');

  const worst = Math.max(confusion[0][1], confusion[1][0]);
  await terminal.press(tab, `${worst} of 90 truly`);
  await terminal.press(enter, ` 1 of ${worst} ─`);
  await terminal.press('qp', 'Type or paste a post');
  await terminal.press(
    KEYS.paste('I want to die\nand I mean it'),
    /patterns +suicidal[\s\S]*starter-svm +(moderate|high)/,
  );
  await terminal.press(back, 'said →');
  await terminal.press('q', `F1 ${macroF1.toFixed(3)}`);
  expect(terminal.screen).toMatch(/│ starter .*\n│ └ starter-svm .*\n│ {3}└ starter-svm-on-our/);

  await terminal.press(`w${enter}`, 'understudy run recipe.yaml');
  await terminal.press(`w${enter}`, 'Name a file that does not exist yet');
  expect(readFileSync(join(cwd, 'recipe.yaml'), 'utf8')).not.toContain('seed');
  const elsewhere = scratchWorkspace();
  expect(await command(elsewhere.folder, ['run', 'recipe.yaml'], { cwd })).toMatchObject({ status: 0 });
  expect(elsewhere.session.workspace.items.get('starter-svm-on-our-posts').details.macroF1).toBe(macroF1);
});

test('every step has a form that shows its command', async () => {
  const terminal = openTerminal(scratchWorkspace().folder);
  await terminal.sees('all steps');
  for (const step of stepsByName.keys()) {
    await terminal.press(` ${step}${enter}`, `$ understudy ${step}`);
    await terminal.press(back, 'all steps');
  }
});

test('an error shows in the form, which keeps what was typed', async () => {
  const { folder, addDataset, workbench } = scratchWorkspace();
  await addDataset('posts', [{ text: 'a quiet day', label: 'non-suicidal' }]);
  const terminal = openTerminal(folder);
  await terminal.sees('all steps');
  await terminal.press(`${tab} select${enter}`, '$ understudy select posts');

  await terminal.press(`${up.repeat(3)}no spaces${run}`, '--name: use letters');
  expect(terminal.screen).toMatch(/› name +no spaces/);
  await terminal.press(`${KEYS.control('u')}picked${down}suicidal${enter}`, '--name picked --label suicidal');
  // This one only the step itself can find.
  await terminal.press(run, 'No sample of posts fits');
  expect(terminal.screen).toContain('$ understudy select posts --name picked --label suicidal');

  await terminal.press(`${up}${up}${KEYS.backspace}${run}`, 'picked: 1 sample');
  await terminal.press(enter, '└ picked');
  await terminal.press(`G remove${enter}${enter}`, 'picked will be erased for good');
  await terminal.press(`${enter}nq`, 'all steps');
  expect(await workbench.list()).toHaveLength(2);
  await terminal.press('d', 'will be erased for good');
  await terminal.press('y', 'Removed picked.');
  expect(await workbench.list()).toMatchObject([{ name: 'posts' }]);
});
