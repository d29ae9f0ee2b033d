import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../src/base/paths.js';
import { createChild, createMember } from '../../src/corpus/sample.js';
import { openWorkbench } from '../../src/index.js';
import { MIGRATIONS } from '../../src/store/migrations.js';
import { Workspace } from '../../src/store/workspace.js';
import { command } from '../support/command.js';
import { scratchFile, scratchFolder, scratchWorkspace } from '../support/workspace.js';

test('a workspace is private, ignores itself, and does not move in with other files', () => {
  const folder = join(scratchFolder(), 'new');
  new Workspace(folder).close();
  expect([statSync(folder).mode & 0o777, readFileSync(join(folder, '.gitignore'), 'utf8')]).toEqual([0o700, '*\n']);
  const used = scratchFolder();
  writeFileSync(join(used, 'thesis.txt'), '');
  expect(() => new Workspace(used)).toThrow(/holds other files/);
  expect(() => new Workspace(join(used, 'thesis.txt'))).toThrow(/Cannot make a workspace/);
});

test('a workspace from a newer release is refused untouched', async () => {
  const folder = scratchFolder();
  const newer = new Workspace(folder);
  newer.database.pragma(`user_version = ${MIGRATIONS.length + 1}`);
  newer.close();
  const contents = () => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'base64')]);
  const before = contents();
  const { status, stderr } = await command(folder, ['fetch', 'challenge']);
  expect([status, stderr]).toEqual([1, expect.stringContaining('newer release')]);
  expect(contents()).toEqual(before);
});

test('several commands can start one workspace at once', async () => {
  const folder = join(scratchFolder(), 'new');
  const file = scratchFile('a.txt', 'one\ntwo\n');
  const results = await Promise.all(['a', 'b', 'c'].map((name) => command(folder, ['import', file, '--name', name])));
  expect(results.map(({ status }) => status)).toEqual([0, 0, 0]);
  expect(JSON.parse((await command(folder, ['list', '--json'])).stdout).map(({ size }) => size)).toEqual([2, 2, 2]);
});

test('the same content has the same hash, whether or not its samples were stored already', async () => {
  const { session, addDataset } = scratchWorkspace();
  const fields = { label: null, origin: 'real', provenance: { source: 'test' } };
  const members = Array.from({ length: 24_000 }, (_, index) => createMember({ ...fields, text: `post ${index}` }));
  for (const name of ['first', 'second']) await addDataset(name, members);
  expect(new Set(session.workspace.items.all().map(({ hash }) => hash)).size).toBe(1);
});

test('a quarantine reaches the same text under another id, stored before or after, but not a real post that was copied', async () => {
  const { workbench, addDataset } = scratchWorkspace();
  const twin = { text: 'PLACEHOLDER', origin: 'generated' };
  await addDataset('before', [twin, { text: 'PLACEHOLDER', origin: 'real' }]);
  await addDataset('barred', [{ ...twin, dropped: 'quarantined' }]);
  await workbench.remove({ name: 'barred' });
  expect(await addDataset('after', [twin])).toMatchObject({ size: 0, dropped: { quarantined: 1 } });
  expect([...workbench.samples('before')]).toMatchObject([{ origin: 'real' }]);
});

test.each(MIGRATIONS.map((_, index) => index + 1))('a workspace of format %i opens whole', async (format) => {
  const folder = scratchFolder();
  const saved = packagePath('test/fixtures/store', `format-${format}`);
  cpSync(join(saved, 'items'), join(folder, 'items'), { recursive: true });
  new Sqlite(join(folder, 'workspace.db')).exec(readFileSync(join(saved, 'workspace.sql'), 'utf8')).close();
  const workbench = openWorkbench(folder);
  onTestFinished(() => workbench.close());

  expect(await workbench.show({ name: 'some' })).toMatchObject({
    size: 2,
    dropped: { quarantined: 1 },
    lineage: [{ name: 'posts' }],
  });
  expect([...workbench.samples('posts')]).toHaveLength(5);
  expect((await workbench.review({ dataset: 'posts', status: true })).reviewers).toEqual({
    ann: { unsafe: 1, labelled: 1 },
  });
  const labels = [];
  for await (const { label } of await workbench.predict({
    classifier: 'model',
    texts: ['a sunny day', 'a gloomy day'],
  }))
    labels.push(label);
  expect(labels).toEqual(['non-suicidal', 'suicidal']);
  expect((await workbench.remove({ name: 'posts', cascade: true })).removed).toEqual(['posts', 'some', 'model']);
});

test('a quarantine holds for a child that is stored afterwards', async () => {
  const { workbench, addDataset } = scratchWorkspace();
  const parent = createMember({
    text: 'PLACEHOLDER',
    label: null,
    origin: 'generated',
    provenance: { source: 'test' },
  });
  await addDataset('first', [{ ...parent, dropped: 'quarantined' }]);
  await addDataset('second', [parent, createChild(parent, 'PLACEHOLDER!', { source: 'rule' })]);
  expect([...workbench.samples('second')]).toEqual([]);
  expect(await workbench.show({ name: 'second' })).toMatchObject({ size: 0, dropped: { quarantined: 2 } });
});
