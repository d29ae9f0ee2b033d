import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Random } from '../../src/base/random.js';
import { COMMAND, command } from '../support/command.js';
import { scratchFile, scratchFolder } from '../support/workspace.js';
import { contentOf, postsFile, preparedWorkspaces } from './support.js';

const TRIPWIRE = `--import=${new URL('tripwire.mjs', import.meta.url)}`;
const STEPS = {
  import: () => `${postsFile(60, 'again')} --name out`,
  augment: () => 'real --name out --with truncate,emoji',
  filter: () => 'real --name out',
  train: () => 'real --name out --learner svm',
  study: () =>
    '--name out --synthetic made --real real-train --test real-test --learner svm --real-sizes 20 --repeats 2 --threads 1',
  tune: () => 'real --name out --selection none --folds 2 --population 4 --generations 2 --background made --threads 1',
};

/** Draws a statement first and then one of its uses, or else bulk inserts would take every draw. */
function drawWrite(writes, random) {
  const chosen = random.pick([...new Set(writes)]);
  return random.pick(writes.flatMap((statement, position) => (statement === chosen ? [position] : [])));
}

test.each(Object.keys(STEPS))('%s ends as if left alone, after kill -9 and after Ctrl-C', async (step) => {
  const copy = await preparedWorkspaces();
  const words = [step, ...STEPS[step]().split(' '), '--json'];
  const log = scratchFile('writes', '');
  const alone = copy();
  const whole = await command(alone, words, { env: { NODE_OPTIONS: TRIPWIRE, TRIPWIRE_LOG: log } });
  expect(whole.status, whole.stderr).toBe(0);
  const writes = readFileSync(log, 'utf8').trimEnd().split('\n');
  const middle = writes.length >> 1;

  for (const signal of ['SIGKILL', 'SIGINT']) {
    const [from, to] = signal === 'SIGKILL' ? [middle, writes.length] : [0, middle];
    const at = from + drawWrite(writes.slice(from, to), new Random(step, signal));
    const point = `${signal} before write ${at}, ${writes[at]}`;
    const folder = copy();
    const env = { NODE_OPTIONS: TRIPWIRE, TRIPWIRE_AT: String(at), TRIPWIRE_SIGNAL: signal };
    const stopped = await command(folder, words, { env });
    // A step that is nearly done may finish before it notices Ctrl-C.
    expect(signal === 'SIGKILL' ? [null] : [130, 0], point).toContain(stopped.status);
    const resumed = await command(folder, words);
    expect(resumed.stdout, `${point}: ${resumed.stderr}`).toBe(whole.stdout);
    expect(await contentOf(folder), point).toEqual(await contentOf(alone));
  }
});

test('one Ctrl-C ends a command that is waiting for input', async () => {
  const child = spawn(process.execPath, [COMMAND, 'predict', 'patterns', '-', '--workspace', scratchFolder()]);
  child.stdin.write('the bus was late\n');
  await once(child.stdout, 'data');
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([130, null]);
});
