import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { command } from '../support/command.js';
import { scratchFile, scratchFolder } from '../support/workspace.js';

test.each([
  [['polish'], 'polish'],
  [['split'], 'dataset'],
  [['split', 'nothing'], 'no dataset named "nothing"'],
  [['select', 'a'], '--name: this is required'],
  [['select', 'a', '--name', '../b'], '--name: use letters'],
  [['select', 'a', '--name', 'b', '--count', 'many'], '--count: '],
  [['list', '--colour'], '--colour'],
])('%j is wrong usage, with one message and no stack', async (words, message) => {
  const { status, stdout, stderr } = await command(join(scratchFolder(), 'w'), words);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('help makes no workspace', async () => {
  const folder = join(scratchFolder(), 'w');
  const { status, stdout } = await command(folder, ['--help']);
  expect(status).toBe(0);
  expect(stdout).toContain('generate');
  expect(existsSync(folder)).toBe(false);
});

test("a folder of the user's own files is not made into a workspace", async () => {
  const folder = join(scratchFile('thesis.txt', 'mine'), '..');
  expect((await command(folder, ['fetch', 'challenge'])).status).toBe(2);
  expect(readdirSync(folder)).toEqual(['thesis.txt']);
});
