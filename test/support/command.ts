import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { packagePath } from '../../src/base/paths.js';

export const COMMAND = packagePath('dist/cli/main.js');

/** Starts the built command. `finished` gives its status and output; `child` is there to be killed. */
export function startCommand(workspace, words, { input = '', env = {}, cwd = undefined } = {}) {
  const child = spawn(process.execPath, [COMMAND, ...words], {
    cwd,
    env: { ...process.env, UNDERSTUDY_WORKSPACE: workspace, ...env },
  });
  child.stdin.on('error', () => {}).end(input);
  const finished = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]).then(
    ([[status], stdout, stderr]) => ({ status, stdout, stderr }),
  );
  return { child, finished };
}

export function command(workspace, words, options = {}) {
  return startCommand(workspace, words, options).finished;
}
