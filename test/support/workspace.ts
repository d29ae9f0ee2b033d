import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { createMember } from '../../src/corpus/sample.js';
import { loadScheme } from '../../src/corpus/scheme.js';
import { openWorkbench } from '../../src/index.js';
import { Session } from '../../src/steps/core/session.js';
import { defineStep, stepOptions } from '../../src/steps/core/step.js';

/** A folder that goes when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'understudy-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function scratchFile(name, content) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}

/** An empty workspace, through the library (`workbench`) and from inside (`session.workspace`). */
export function scratchWorkspace() {
  const folder = join(scratchFolder(), 'workspace');
  const workbench = openWorkbench(folder);
  const session = new Session(folder);
  onTestFinished(() => {
    workbench.close();
    session.close();
  });

  /** Stores rows such as `{ text, label }` as a dataset. They count as real unless they name an origin. */
  function addDataset(name, rows, scheme = 'binary') {
    const members = rows.map((row, index) =>
      row.id ? row : createMember({ origin: 'real', label: null, provenance: { source: name, row: index }, ...row }),
    );
    const step = defineStep({
      summary: '',
      options: stepOptions({}),
      outputs: () => [name],
      load: async () => ({ run: (_, { run }) => run.writeDataset(name, loadScheme(scheme), members), present: String }),
    });
    return session.execute('fixture', step, {});
  }

  return { folder, workbench, session, addDataset };
}
