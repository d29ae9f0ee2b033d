import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { createChild, createMember } from '../../src/corpus/sample.js';
import { scratchFile, scratchFolder, scratchWorkspace } from '../support/workspace.js';
import { importPath, messageOf } from './support.js';

const AWKWARD = [
  '=1+1',
  "'=1+1",
  ' @sum',
  '-_-',
  '\tx',
  'a\r\nb\r',
  '[deleted]',
  "['a']",
  'NaN',
  '"',
  ' x ',
  'cut \ud83d',
  '007',
];
const generated = (text, more = {}) =>
  createMember({ text, label: 'low', origin: 'generated', provenance: { model: 'm', source: 'generate' }, ...more });

test.each(['jsonl', 'csv', 'parquet'])('a .%s export imports back unchanged', async (extension) => {
  const real = createMember({
    text: 'real',
    label: 'high',
    origin: 'real',
    group: '=ann',
    provenance: { source: 'x' },
  });
  const texts = [
    ...AWKWARD,
    ...(await fc.sample(fc.string({ unit: 'binary', minLength: 1 }), { seed: 1, numRuns: 200 })),
  ];
  const members = [
    real,
    createChild(real, 'real, edited', { source: 'rule', edits: [{ at: 1 }] }),
    generated('few-shot', { realAncestors: [real.id], topic: 'anger', weight: 0.25, tags: ['a', 'b'], label: null }),
    ...texts.map((text) => generated(text)),
  ];
  const { workbench, addDataset } = scratchWorkspace();
  await addDataset('mix', members, 'risk');
  const to = join(scratchFolder(), `mix.${extension}`);
  await workbench.export({ name: 'mix', to, includeReal: true });
  const back = await importPath(to);
  expect(back.members).toEqual(members);
  expect(back.result.scheme).toBe('risk');
  expect(statSync(to).mode & 0o077).toBe(0);
});

test('Parquet of several row groups imports back', async () => {
  const { workbench, addDataset } = scratchWorkspace();
  const members = Array.from({ length: 10_500 }, (_, index) => generated(`post ${index}`));
  await addDataset('many', members, 'risk');
  const to = join(scratchFolder(), 'many.parquet');
  await workbench.export({ name: 'many', to });
  expect((await importPath(to)).members.map(({ id }) => id)).toEqual(members.map(({ id }) => id));
});

test("a dataset's folder imports back, with its parts", async () => {
  const { workbench, addDataset } = scratchWorkspace();
  const members = Array.from({ length: 40 }, (_, index) => generated(`post ${index}`));
  await addDataset('many', members, 'risk');
  const to = join(scratchFolder(), 'release');
  await workbench.export({ name: 'many', to });
  const back = await importPath(to);
  expect(new Set(back.members)).toEqual(new Set(members));
  expect(back.result.parts.map(({ name }) => name)).toEqual(['posts-train', 'posts-dev', 'posts-test']);
});

test('no cell of a CSV export is a formula', async () => {
  const { workbench, addDataset } = scratchWorkspace();
  await addDataset(
    'odd',
    AWKWARD.map((text) => generated(text, { topic: '+topic' })),
    'risk',
  );
  const to = join(scratchFolder(), 'odd.csv');
  await workbench.export({ name: 'odd', to });
  const cells = Papa.parse(readFileSync(to, 'utf8')).data.flat();
  expect(cells).toContain("'=1+1");
  expect(cells.filter((cell) => /^\s*[=+\-@]|^[\t\r]/.test(cell))).toEqual([]);
});

test('a row that was edited comes back as a new sample in its old group', async () => {
  const { workbench, addDataset } = scratchWorkspace();
  const original = generated('before');
  await addDataset('one', [original], 'risk');
  const to = join(scratchFolder(), 'one.jsonl');
  await workbench.export({ name: 'one', to });
  writeFileSync(to, readFileSync(to, 'utf8').replace('before', 'after'));
  await workbench.import({ file: to, name: 'two' });
  expect([...workbench.samples('two')]).toMatchObject([{ text: 'after', group: original.group }]);
});

test('real text, and text derived from it, needs --include-real', async () => {
  const { workbench, addDataset } = scratchWorkspace();
  await addDataset('derived', [generated('few-shot', { realAncestors: ['abc'] })], 'risk');
  const to = join(scratchFolder(), 'out.jsonl');
  expect(await messageOf(workbench.export({ name: 'derived', to }))).toContain('--include-real');
  expect(existsSync(to)).toBe(false);
});

test('a sample that is quarantined later, and its child, are not exported', async () => {
  const { workbench, addDataset } = scratchWorkspace();
  const [barred, fine] = [generated('PLACEHOLDER'), generated('fine')];
  await addDataset('raw', [barred, createChild(barred, 'PLACEHOLDER!', { source: 'rule' }), fine], 'risk');
  await addDataset('filtered', [{ ...barred, dropped: 'quarantined' }], 'risk');
  const to = join(scratchFolder(), 'out.jsonl');
  await workbench.export({ name: 'raw', to });
  expect(JSON.parse(readFileSync(to, 'utf8')).text).toBe('fine');
  expect(await workbench.show({ name: 'raw' })).toMatchObject({
    size: 1,
    labels: { low: 1 },
    dropped: { quarantined: 2 },
  });
});

test('an interrupted export leaves the earlier file as it was', async () => {
  const { workbench, addDataset } = scratchWorkspace();
  await addDataset(
    'many',
    Array.from({ length: 3000 }, (_, index) => generated(`post ${index}`)),
    'risk',
  );
  const folder = scratchFolder();
  const to = join(folder, 'out.csv');
  writeFileSync(to, 'earlier');
  const stop = new AbortController();
  await expect(
    workbench.export({ name: 'many', to }, { signal: stop.signal, onEvent: () => stop.abort() }),
  ).rejects.toThrow();
  expect([readdirSync(folder), readFileSync(to, 'utf8')]).toEqual([['out.csv'], 'earlier']);
});

test("an export or a report replaces an earlier export, but never the user's own file", async () => {
  const content = 'text,label,notes\nthe bus was late,0,mine\n';
  const file = scratchFile('posts.csv', content);
  const { workbench } = await importPath(file);
  const exporting = (to) => workbench.export({ name: 'posts', to, includeReal: true });
  expect(await messageOf(exporting(file))).toContain('"posts" was imported from');
  expect(await messageOf(workbench.report({ name: 'posts', to: file }))).toContain('"posts" was imported from');
  expect(await messageOf(exporting('-'))).toContain('standard output');
  expect(readFileSync(file, 'utf8')).toBe(content);

  const copy = join(scratchFolder(), 'copy.csv');
  await exporting(copy);
  await workbench.import({ file: copy, name: 'back' });
  expect(await exporting(copy)).toMatchObject({ size: 1 });
});
