import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { modelServer } from '../support/model-server.js';
import { KEYS, openTerminal } from '../support/terminal.js';
import { scratchFile, scratchWorkspace } from '../support/workspace.js';

const { enter, down, control } = KEYS;

/** The usual answer, late enough for each to be reported by itself, or else none at all. */
const slowlyIf = (answers) => (answers ? sleep(120) : 'hang');

/** The studio, set to write 28 posts with a model that it found on the server. */
async function openStudio(script = undefined, env = {}) {
  const server = await modelServer(script);
  const workspace = scratchWorkspace();
  const servers = { OLLAMA_HOST: server.origin, OPENAI_BASE_URL: `${server.origin}/v1` };
  const terminal = openTerminal(workspace.folder, { columns: 150, rows: 50, env: { ...servers, ...env } });
  await terminal.sees('all steps');
  await terminal.press(`g${down}28${down}${enter}`, /ollama:small:latest[\s\S]*openai:large/);
  await terminal.press(`small:l${enter}`, 'Write one post with the label');
  return { server, terminal, ...workspace };
}

test('one reads the prompt, tries it, edits it, tries again, and launches without paying twice', async () => {
  const editor = scratchFile(
    'editor.cjs',
    `const fs = require('fs'), path = process.argv[2];
     fs.writeFileSync(path, fs.readFileSync(path, 'utf8').replace('Write one post', 'Kindly write one post'));`,
  );
  const { server, terminal, workbench } = await openStudio(undefined, { VISUAL: `"${process.execPath}" "${editor}"` });
  const shown = /Writer: [^│]{20}/.exec(terminal.screen)[0];
  expect(server.chats()).toHaveLength(0);

  await terminal.press(control('t'), /accepted 4[\s\S]*I saw the/);
  expect(server.chats()[0].prompt).toContain(shown);
  await terminal.press(control('e'), 'Kindly write one post');
  await terminal.press(control('t'), /accepted 4[\s\S]*I saw the/);
  await terminal.press(control('t'), 'accepted 8');
  await terminal.press(control('r'), 'Made synthetic: 28 of 28');

  expect(server.chats().map(({ prompt }) => prompt.includes('Kindly'))).toEqual([
    ...Array(4).fill(false),
    ...Array(28).fill(true),
  ]);
  expect(await workbench.list()).toMatchObject([{ name: 'synthetic', size: 28 }]);
});

test('a run shows its grid, and can be paused, left, resumed in a later sitting, and finished', async () => {
  let answers = 5;
  const { server, terminal, folder } = await openStudio(({ prompt }) => (prompt ? slowlyIf(answers-- > 0) : undefined));
  await terminal.press(control('r'), /5 of 28 posts[\s\S]*accepted 5/);
  expect(terminal.screen.match(/ 1\/1/g)).toHaveLength(5);
  expect(terminal.screen.match(/ 0\/1/g)).toHaveLength(23);
  await terminal.press('p', '■ paused');
  answers = 2;
  await terminal.press(enter, 'accepted 7');
  await terminal.press('qq', 'Still running: generate synthetic');
  terminal.process.write('y');
  expect(await terminal.exited).toBe(0);

  answers = Number.POSITIVE_INFINITY;
  const before = server.chats().length;
  const later = openTerminal(folder, { env: { OLLAMA_HOST: server.origin } });
  await later.sees(/synthetic +unfinished/);
  await later.press(`${KEYS.tab}${enter}${enter}`, 'Made synthetic: 28 of 28');
  expect(server.chats().length - before).toBe(21);
});

test('cancelling erases the run', async () => {
  let answers = 2;
  const { terminal, workbench } = await openStudio(({ prompt }) => (prompt ? slowlyIf(answers-- > 0) : undefined));
  await terminal.press(control('r'), 'accepted 2');
  expect(await workbench.list()).toMatchObject([{ state: 'running' }]);
  await terminal.press('cy', 'Cancelled generate synthetic.');
  expect(await workbench.list()).toEqual([]);
});
