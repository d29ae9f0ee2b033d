import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createChild, createMember } from '../../src/corpus/sample.js';
import { loadScheme } from '../../src/corpus/scheme.js';
import { findStored } from '../../src/steps/data/find-stored.js';
import { deleteStored } from '../../src/store/erase.js';
import { startCommand } from '../support/command.js';
import { scratchFile, scratchFolder, scratchWorkspace } from '../support/workspace.js';
import { filesHolding, messageOf, runAsStep } from './support.js';

const MARKER = 'zqxmarker';
const binary = loadScheme('binary');
const namesIn = async (workbench) => (await workbench.list()).map(({ name }) => name);
const markedFile = (rows) =>
  scratchFile(
    'a.csv',
    `text,label\n${Array.from({ length: rows }, (_, row) => `${MARKER} ${row} ${'pad '.repeat(row % 97)},${row % 2}`).join('\n')}`,
  );

/** A real dataset, everything that may be made from it, and two things that are not. */
async function busyWorkspace() {
  const scratch = scratchWorkspace();
  const { workbench, session, addDataset, folder } = scratch;
  await addDataset(
    'other',
    ['non-suicidal', 'suicidal'].map((label) => ({ text: `unrelated ${label}`, label, origin: 'generated' })),
  );
  await workbench.import({ file: markedFile(600), name: 'real' });
  await workbench.split({ dataset: 'real', dev: 0 });
  const [post] = workbench.samples('real-train');
  await addDataset('children', [createChild(post, `${post.text}!`, { source: 'rule' })]);
  await runAsStep(session, 'few-shot', ['real-train'], (run) => {
    run.records.put('attempt', { prompt: post.text });
    const fields = { text: 'new words', label: 'suicidal', origin: 'generated', provenance: { source: 'generate' } };
    return run.writeDataset('few-shot', binary, [createMember(fields)]);
  });
  await workbench.merge({ datasets: ['real-train', 'other'], name: 'mix' });
  await workbench.train({ datasets: ['mix'], name: 'model', learner: 'svm' });
  await runAsStep(session, 'stopped', ['real-train'], (run) => {
    run.records.put('attempt', { prompt: post.text });
    writeFileSync(join(run.checkpointFolder(), 'state'), MARKER);
    run.postpone();
  });
  await workbench.train({ datasets: ['other'], name: 'clean-model', learner: 'svm' });
  mkdirSync(join(folder, 'cache'));
  writeFileSync(join(folder, 'cache', 'embeddings'), MARKER);
  return scratch;
}

test('remove lists what still holds the text', async () => {
  const { workbench } = await busyWorkspace();
  const { holders } = await workbench.remove({ name: 'real' });
  expect(holders.map(({ name }) => name)).toEqual([
    'real-train',
    'real-test',
    'children',
    'few-shot',
    'mix',
    'model',
    'stopped',
  ]);
  expect([...workbench.samples('real-test')]).toHaveLength(120);
});

test('--cascade leaves no byte of the text, even while the workspace is open, and spares the rest', async () => {
  const { workbench, folder } = await busyWorkspace();
  await workbench.remove({ name: 'mix' });
  await workbench.remove({ name: 'real', cascade: true, dryRun: true });
  expect(filesHolding(folder, MARKER)).not.toEqual([]);
  await workbench.remove({ name: 'real', cascade: true });
  expect(filesHolding(folder, MARKER)).toEqual([]);
  expect(await namesIn(workbench)).toEqual(['other', 'clean-model']);
  expect([...workbench.samples('other')]).toHaveLength(2);
});

test('--cascade on a mix spares the synthetic set that went into it, and the parts that share no post with it', async () => {
  const { workbench } = await busyWorkspace();
  await workbench.remove({ name: 'mix', cascade: true });
  expect(await namesIn(workbench)).toEqual(['other', 'real-test', 'clean-model']);
});

test('what a killed import left is erased too, and the same command then finishes', async () => {
  const { workbench, folder, session } = scratchWorkspace();
  const file = markedFile(40_000);
  const samples = session.workspace.database.prepare('SELECT count(*) FROM samples').pluck();
  const { child, finished } = startCommand(folder, ['import', file, '--name', 'real']);
  await expect.poll(() => samples.get(), { interval: 5, timeout: 30_000 }).toBeGreaterThan(0);
  child.kill('SIGKILL');
  await finished;
  expect(await workbench.list()).toMatchObject([{ name: 'real', kind: 'run', state: 'unfinished' }]);
  expect((await workbench.import({ file, name: 'real' })).size).toBe(40_000);
  await workbench.remove({ name: 'real' });
  expect(filesHolding(folder, MARKER)).toEqual([]);
});

test('an erasure that stopped after the deletion is finished by the same command', async () => {
  const { workbench, session, folder } = scratchWorkspace();
  await workbench.import({ file: markedFile(200), name: 'real' });
  deleteStored(session.workspace, [findStored(session.workspace, 'real')]);
  expect(filesHolding(folder, MARKER)).not.toEqual([]);
  await workbench.remove({ name: 'real' });
  expect(filesHolding(folder, MARKER)).toEqual([]);
  expect(await messageOf(workbench.remove({ name: 'real' }))).toMatch(/no item named/);
});

test('an item that a running step reads is not removed', async () => {
  const { workbench, session, addDataset } = scratchWorkspace();
  await addDataset('real', [{ text: 'words' }]);
  await runAsStep(session, 'reader', ['real'], async (run) => {
    expect(await workbench.list()).toMatchObject([{ name: 'real' }, { name: 'reader', state: 'running' }]);
    expect(await messageOf(workbench.remove({ name: 'real' }))).toMatch(/making "reader"/);
    await run.writeDataset('reader', binary, []);
  });
  expect(await namesIn(workbench)).toEqual(['real', 'reader']);
});

test('a trained classifier is found by its samples, even after export and import', async () => {
  const { workbench, folder } = scratchWorkspace();
  await workbench.import({ file: markedFile(40), name: 'real' });
  await workbench.train({ datasets: ['real'], name: 'model', learner: 'svm' });
  await workbench.evaluate({ classifier: 'patterns', dataset: 'real' });
  const to = join(scratchFolder(), 'model');
  await workbench.export({ name: 'model', to, includeReal: true });
  await workbench.import({ file: to, name: 'copy' });
  expect((await workbench.show({ name: 'copy' })).printed).toContain('copy');
  await workbench.remove({ name: 'real', cascade: true });
  expect([await namesIn(workbench), filesHolding(folder, MARKER)]).toEqual([[], []]);
});
