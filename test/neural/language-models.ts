import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../src/base/paths.js';
import { unwatched } from '../../src/base/work.js';
import { openLanguageModel } from '../../src/neural/decoder/service.js';
import { fetchModel } from '../../src/neural/hub.js';
import { LOCAL_MODEL_TYPES } from '../../src/providers/local.js';
import { scratchFolder } from '../support/workspace.js';

export const fixture = (name) => packagePath('test/fixtures/decoder', name);

export const user = (content) => [{ role: 'user', content }];

export async function openModel(folder, precision = 'int8-rotated') {
  const files = await fetchModel(folder, LOCAL_MODEL_TYPES, unwatched);
  return openLanguageModel(files, unwatched, precision);
}

/** A copy of a tiny model that a test may change. */
export function copyOf(name, settings = {}) {
  const folder = join(scratchFolder(), name);
  cpSync(fixture(name), folder, { recursive: true });
  const path = join(folder, 'config.json');
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), ...settings }));
  return folder;
}

/** The logits after a prompt, and after each token of a reply that is forced on the model. */
export async function logitsAlong(batcher, prompt, reply) {
  const rows = [];
  await batcher.run(prompt, reply.length + 1, (logits) => reply[rows.push([...logits]) - 1], unwatched.signal);
  return rows;
}
