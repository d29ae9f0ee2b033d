import { describe, expect, test } from 'vitest';
import { scratchFile, scratchWorkspace } from '../support/workspace.js';
import { messageOf } from './support.js';

const posts = (count, more = () => ({})) =>
  Array.from({ length: count }, (_, index) => ({
    text: `post ${index}`,
    label: index % 4 === 0 ? 'suicidal' : 'non-suicidal',
    ...more(index),
  }));
const textsOf = (workbench, name) => [...workbench.samples(name)].map(({ text }) => text);

describe('split', () => {
  test('keeps the shares of each label', async () => {
    const { workbench, addDataset } = scratchWorkspace();
    await addDataset('all', posts(200));
    expect((await workbench.split({ dataset: 'all' })).parts).toMatchObject([
      { name: 'all-train', labels: { 'non-suicidal': 105, suicidal: 35 } },
      { name: 'all-dev', labels: { 'non-suicidal': 15, suicidal: 5 } },
      { name: 'all-test', labels: { 'non-suicidal': 30, suicidal: 10 } },
    ]);
  });

  test('keeps together authors who are linked by a near-duplicate', async () => {
    const { workbench, addDataset } = scratchWorkspace();
    const story = (topic) => Array.from({ length: 60 }, (_, word) => `${topic}w${word}`).join(' ');
    const rows = Array.from({ length: 30 }, (_, topic) => [
      { text: `t${topic} first`, group: `a${topic}` },
      { text: story(`t${topic} `.trim()), group: `a${topic}` },
      { text: `${story(`t${topic}`).toUpperCase()} edited`, group: `b${topic}` },
      { text: `t${topic} last`, group: `b${topic}` },
    ]);
    await addDataset('all', rows.flat());
    const { parts, clusters } = await workbench.split({ dataset: 'all', test: 0.5, dev: 0 });
    const [train, held] = parts.map(({ name }) => new Set(textsOf(workbench, name).map((text) => /\d+/.exec(text)[0])));
    expect([clusters, train.size, held.size]).toEqual([30, 15, 15]);
  });

  test('refuses to make an empty part', async () => {
    const { workbench, addDataset } = scratchWorkspace();
    await addDataset(
      'all',
      posts(20, () => ({ group: 'one' })),
    );
    expect(await messageOf(workbench.split({ dataset: 'all' }))).toMatch(/would be empty.*only 1/);
    expect(await messageOf(workbench.split({ dataset: 'all', test: 0.6, dev: 0.4 }))).toMatch(/less than 1/);
    expect(await workbench.list()).toHaveLength(1);
  });

  test('makes a removed part again', async () => {
    const { workbench, addDataset } = scratchWorkspace();
    await addDataset('all', posts(40));
    await workbench.split({ dataset: 'all' });
    const before = textsOf(workbench, 'all-test');
    await workbench.remove({ name: 'all-test' });
    await workbench.split({ dataset: 'all' });
    expect(textsOf(workbench, 'all-test')).toEqual(before);
    expect(await workbench.list()).toHaveLength(4);
  });
});

test('merge takes the coarser scheme, and a sample once', async () => {
  const { workbench, addDataset } = scratchWorkspace();
  await addDataset(
    'fine',
    [
      { text: 'a', label: 'low' },
      { text: 'b', label: 'high' },
    ],
    'risk',
  );
  await addDataset('coarse', posts(1));
  await addDataset('news', [{ text: 'c', label: 'method' }], 'method');
  expect(await workbench.merge({ datasets: ['fine', 'coarse', 'fine'], name: 'all' })).toMatchObject({
    scheme: 'binary',
    labels: { 'non-suicidal': 1, suicidal: 2 },
    repeated: 2,
  });
  expect(await messageOf(workbench.merge({ datasets: ['fine', 'news'], name: 'no' }))).toMatch(/no coarser scheme/);
});

describe('select', () => {
  const MIXED = [
    { text: 'Rent is due', label: 'suicidal', topic: 'financial-crisis', origin: 'generated' },
    { text: 'The rent can’t wait', label: 'non-suicidal' },
    { text: 'A copy', label: 'suicidal', dropped: 'duplicate' },
    { text: 'PLACEHOLDER', label: 'suicidal', origin: 'generated', dropped: 'quarantined' },
  ];

  test.each([
    [{ label: ['suicidal'] }, ['Rent is due']],
    [{ topic: ['financial-crisis'] }, ['Rent is due']],
    [{ origin: ['real'] }, ['The rent can’t wait']],
    [{ search: "can't RENT" }, ['The rent can’t wait']],
    [{ longerThan: 11 }, ['The rent can’t wait']],
    [{ noLongerThan: 11 }, ['Rent is due']],
    [{ dropped: ['duplicate'] }, ['A copy']],
  ])('%j', async (criteria, expected) => {
    const { workbench, addDataset } = scratchWorkspace();
    await addDataset('all', MIXED);
    await workbench.select({ dataset: 'all', name: 'some', ...criteria });
    expect(textsOf(workbench, 'some')).toEqual(expected);
  });

  test('takes back a dropped sample, but never a quarantined one', async () => {
    const { workbench, addDataset, session } = scratchWorkspace();
    await addDataset('all', MIXED);
    const [, , copy, barred] = session.workspace.dataset('all').members({ includeDropped: true });
    expect(await workbench.select({ dataset: 'all', name: 'more', restore: [copy.id] })).toMatchObject({
      size: 3,
      restored: 1,
    });
    for (const criteria of [{ restore: [barred.id] }, { dropped: ['quarantined'] }]) {
      expect(await messageOf(workbench.select({ dataset: 'all', name: 'no', ...criteria }))).toMatch(
        /cannot be taken back/,
      );
    }
    expect(await messageOf(workbench.select({ dataset: 'all', name: 'no', label: ['high'] }))).toMatch(
      /It has: non-suicidal/,
    );
  });

  test('a draw keeps the shares of the labels, and a larger one includes it', async () => {
    const { workbench, addDataset } = scratchWorkspace();
    await addDataset('all', posts(200));
    expect((await workbench.select({ dataset: 'all', name: 'few', count: 20 })).labels).toEqual({
      'non-suicidal': 15,
      suicidal: 5,
    });
    await workbench.select({ dataset: 'all', name: 'more', count: 60 });
    expect(textsOf(workbench, 'more')).toEqual(expect.arrayContaining(textsOf(workbench, 'few')));
  });
});

test('show gives the command and the lineage, across an item that was removed', async () => {
  const { workbench } = scratchWorkspace();
  const file = scratchFile('a.csv', 'text,label\none,0\ntwo,1\n');
  await workbench.import({ file, name: 'all' });
  await workbench.merge({ datasets: ['all'], name: 'copy' });
  await workbench.select({ dataset: 'copy', name: 'some', label: ['suicidal'] });
  expect(await workbench.show({ name: 'some' })).toMatchObject({
    scheme: 'binary',
    size: 1,
    command: 'understudy select copy --name some --label suicidal',
    lineage: [{ name: 'all', command: `understudy import ${file} --name all` }, { name: 'copy' }],
  });
  await workbench.remove({ name: 'copy' });
  expect((await workbench.show({ name: 'some' })).lineage).toMatchObject([{ name: 'all' }]);
});
