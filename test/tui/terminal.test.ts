import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { command } from '../support/command.js';
import { KEYS, openTerminal } from '../support/terminal.js';
import { scratchFile, scratchWorkspace } from '../support/workspace.js';

const POST = 'a post that must not outlast the workbench';

async function showPost(env = {}) {
  const { folder, addDataset } = scratchWorkspace();
  await addDataset('posts', [{ text: POST, label: 'suicidal' }]);
  const terminal = openTerminal(folder, { env });
  // These keys come before ink has loaded, and must not be lost.
  await terminal.sees('Workspace');
  await terminal.press(KEYS.tab + KEYS.enter, POST);
  return terminal;
}

function expectRestored({ emulator, output, screen }) {
  expect(emulator.buffer.active.type).toBe('normal');
  expect(emulator.buffer.active.baseY).toBe(0);
  expect(screen).not.toContain(POST);
  expect(emulator.modes).toMatchObject({ wraparoundMode: true, bracketedPasteMode: false });
  expect(output.lastIndexOf('\x1b[?25h')).toBeGreaterThan(output.lastIndexOf('\x1b[?25l'));
  // That would erase the user's scrollback.
  expect(output).not.toContain('\x1b[3J');
}

test.each([
  ['q', (terminal) => terminal.process.write('qq'), 0],
  ['Ctrl-C', (terminal) => terminal.process.write(KEYS.control('c')), 0],
  ['SIGTERM', (terminal) => terminal.process.kill('SIGTERM'), 143],
])('%s restores the terminal', async (_, end, status) => {
  const terminal = await showPost();
  end(terminal);
  expect(await terminal.exited).toBe(status);
  expectRestored(terminal);
});

test('a crash restores the terminal, and its message stays on it', async () => {
  const fault = scratchFile('fault.cjs', "process.on('SIGUSR2', () => { throw new Error('a planted fault'); });");
  const terminal = await showPost({ NODE_OPTIONS: `--require ${fault}` });
  terminal.process.kill('SIGUSR2');
  expect(await terminal.exited).toBe(1);
  expectRestored(terminal);
  expect(terminal.screen).toContain('Error: a planted fault');
});

test('it fills the terminal at any size, and survives one that is too small', async () => {
  const terminal = await showPost({ CI: 'true' });
  for (const [columns, rows] of [
    [140, 40],
    [12, 4],
    [80, 24],
  ]) {
    terminal.resize(columns, rows);
    if (columns < 80) await terminal.press('?', 'esc');
    else await terminal.sees(() => terminal.lines[1].length === columns && terminal.lines[rows - 2].endsWith('╯'));
  }
  await terminal.press('q', '? help');
  expect(terminal.lines[23]).toMatch(/^ enter open .* esc back {2}\? help *$/);
});

test('NO_COLOR leaves no colour, and the cursor still shows', async () => {
  const colour = /\[(?:\d+;)*[349][0-8][;m]/;
  expect((await showPost()).output).toMatch(colour);
  const terminal = await showPost({ NO_COLOR: '1' });
  expect(terminal.output).not.toMatch(colour);
  const row = terminal.lines.findIndex((line) => line.includes(POST));
  expect(terminal.emulator.buffer.active.getLine(row).getCell(5).isInverse()).toBeTruthy();
});

test('a folder that cannot be a workspace gets one message', async () => {
  const terminal = openTerminal(dirname(scratchFile('notes.txt', '')), { columns: 200 });
  expect(await terminal.exited).toBe(2);
  expect(terminal.screen.trim()).toMatch(/^error: .* is not a workspace\. Name a new or empty folder\.$/);
});

test('without a terminal it prints help, and a misspelt command is still an error', async () => {
  const { folder } = scratchWorkspace();
  expect(await command(folder, [])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Usage: understudy'),
    stderr: '',
  });
  expect(await command(folder, ['trian'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Did you mean train?'),
  });
});
