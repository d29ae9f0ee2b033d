import { execFile } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { digest } from '../../src/base/digest.js';
import { openWorkbench } from '../../src/index.js';
import { COMMAND } from '../support/command.js';
import { postFor } from '../support/model-server.js';
import { scratchFile, scratchFolder, scratchWorkspace } from '../support/workspace.js';

/** Labelled posts, two an author, that each hold `word`. */
export function postsFile(count, word = 'today') {
  const rows = Array.from({ length: count }, (_, row) => {
    const mood = (row % 2 === 1) !== (row % 11 === 0) ? 'I want to die' : 'I am fine';
    return `${mood} ${word}. ${postFor(word, row)} ${postFor(word, row, 1)},${row % 2},${word}${row >> 1}`;
  });
  return scratchFile('posts.csv', ['text,label,author', ...rows].join('\n'));
}

/** A closed workspace with `real`, its parts, and the synthetic set `made`. Each call of the result copies it. */
export async function preparedWorkspaces(word = 'today') {
  const { workbench, folder } = scratchWorkspace();
  await workbench.import({ file: postsFile(80, word), name: 'real' });
  await workbench.split({ dataset: 'real', dev: 0 });
  await workbench.import({ file: postsFile(20, 'lately'), name: 'made', synthetic: true });
  workbench.close();
  return () => {
    const copy = join(scratchFolder(), 'workspace');
    cpSync(folder, copy, { recursive: true });
    return copy;
  };
}

export function opened(folder) {
  const workbench = openWorkbench(folder);
  onTestFinished(() => workbench.close());
  return workbench;
}

/** All that a workspace holds: its items, their samples and their files. Where things are numbered does not count. */
export async function contentOf(folder) {
  const workbench = opened(folder);
  const items = (await workbench.list()).map(({ name, kind, state }) => ({
    name,
    state,
    samples: kind === 'dataset' && state === 'done' ? [...workbench.samples(name)] : [],
  }));
  workbench.close();
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && /\/(items|checkpoints)\//.test(entry.parentPath))
    .map(({ parentPath, name }) => `${name} ${digest(readFileSync(join(parentPath, name), 'base64'))}`);
  return { items: items.sort((a, b) => a.name.localeCompare(b.name)), files: files.sort() };
}

/** Runs the built command where no file may grow past `kilobytes`, which to it is a full disk. */
export function commandWithRoom(kilobytes, workspace, words) {
  const limited = ['-c', `ulimit -f ${kilobytes}; exec "$@"`, 'bash', process.execPath, COMMAND];
  return new Promise((resolve) =>
    execFile('bash', [...limited, '--workspace', workspace, ...words], (error, _, stderr) =>
      resolve({ status: error?.code ?? 0, stderr }),
    ),
  );
}
