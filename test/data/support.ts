import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../src/base/paths.js';
import { defineStep, stepOptions } from '../../src/steps/core/step.js';
import { scratchFile, scratchWorkspace } from '../support/workspace.js';

export const fixture = (name) => packagePath('test/fixtures/data', name);

/** Imports a file into a new workspace. `rows` holds each sample's text and label. */
export async function importPath(file, options = {}) {
  const scratch = scratchWorkspace();
  const result = await scratch.workbench.import({ file, name: 'posts', ...options });
  const members = [...scratch.workbench.samples('posts')];
  return { ...scratch, result, members, rows: members.map(({ text, label }) => [text, label]) };
}

export const importContent = (name, content, options = {}) => importPath(scratchFile(name, content), options);

export async function messageOf(promise) {
  const error = await promise.then(
    () => new Error('It did not fail.'),
    (error) => error,
  );
  if (!['Failure', 'UsageError'].includes(error.name)) throw error;
  return error.message;
}

/** The files under a folder whose bytes hold the marker. */
export function filesHolding(folder, marker) {
  return readdirSync(folder, { recursive: true }).filter((name) => {
    const path = join(folder, name);
    return statSync(path).isFile() && readFileSync(path).includes(marker);
  });
}

/** Runs `work` as a step that reads the items in `inputs` and publishes `name`. */
export function runAsStep(session, name, inputs, work, seed = 0) {
  const step = defineStep({
    summary: '',
    options: stepOptions({}),
    outputs: () => [name],
    alsoReads: () => inputs,
    load: async () => ({ run: (_, { run }) => work(run), present: String }),
  });
  return session.execute('fixture', step, { seed });
}
