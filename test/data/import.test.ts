import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { previewFile } from '../../src/steps/data/preview.js';
import { scratchFile, scratchFolder, scratchWorkspace } from '../support/workspace.js';
import { importContent, importPath, messageOf } from './support.js';

const labelled = (labels) => `text,label\n${labels.map((label, row) => `post number ${row},${label}`).join('\n')}\n`;

describe('labels', () => {
  test.each(['suicide', 'suicidal', 'risk'])('a column named %s wins over a vague one', async (name) => {
    const { rows } = await importContent(
      'posts.csv',
      `text,status,target,${name}\nfirst post,0,0,1\nsecond post,1,1,0\n`,
    );
    expect(rows.map(([, label]) => label)).toEqual(['suicidal', 'non-suicidal']);
  });

  test.each([
    [['0', '1'], 'binary', ['non-suicidal', 'suicidal']],
    [['Normal', 'Anxiety', 'Suicidal'], 'conditions', ['normal', 'anxiety', 'suicidal']],
    [['Normal', 'Stress', 'Suicidal'], 'binary', ['non-suicidal', 'non-suicidal', 'suicidal']],
    [['Supportive', 'Indicator', 'Attempt'], 'risk', ['none', 'low', 'high']],
    [['low', 'high'], 'risk', ['low', 'high']],
    [['relevant', 'Not relevant'], 'relevance', ['relevant', 'irrelevant']],
  ])('%j are read as %s', async (labels, scheme, expected) => {
    const { result, rows } = await importContent('a.csv', labelled(labels));
    expect([result.scheme, rows.map(([, label]) => label)]).toEqual([scheme, expected]);
  });

  test('a finer scheme collapses to the one that is asked for', async () => {
    const { result } = await importContent('a.csv', labelled(['a', 'b', 'c']), { scheme: 'binary' });
    expect(result.labels).toEqual({ 'non-suicidal': 2, suicidal: 1 });
  });

  test('numbers beyond 0 and 1 are never guessed', async () => {
    for (const labels of [
      ['0', '1', '2'],
      ['-1', '1'],
    ]) {
      expect(await messageOf(importContent('a.csv', labelled(labels)))).toMatch(/--map "?(2|-1)=LABEL/);
    }
    const { result } = await importContent('a.csv', labelled(['0', '1', '2']), { scheme: 'risk' });
    expect(result.labels).toEqual({ none: 1, low: 1, moderate: 1 });
  });

  test('an unknown label stops the import with its count and the flag, and leaves nothing', async () => {
    const { workbench, session } = scratchWorkspace();
    const file = scratchFile('a.csv', labelled([...Array(3000).fill('0'), 'not sure', 'not sure', 'grim']));
    const message = await messageOf(workbench.import({ file, name: 'posts' }));
    expect(message).toMatch(/not sure +2 +3,002/);
    expect(message).toContain('--map "not sure=LABEL" --map grim=LABEL');
    expect(await workbench.list()).toEqual([]);
    expect(session.workspace.database.prepare('SELECT count(*) FROM samples').pluck().get()).toBe(0);

    expect(await messageOf(workbench.import({ file, name: 'posts', map: ['grim=sucidal'] }))).toMatch(
      /"sucidal" is not a label/,
    );
    expect(await workbench.import({ file, name: 'posts', map: ['Not Sure=skip', 'grim=suicidal'] })).toMatchObject({
      labels: { 'non-suicidal': 3000, suicidal: 1 },
      skipped: [{ reason: 'left out by --map', count: 2, rows: [3002, 3003] }],
    });
  });

  test('posts or names in the column given as labels are not echoed', async () => {
    const content = 'text,reply,author\none,secret words,secret1\ntwo,more secret words than a label has,secret2\n';
    for (const label of ['reply', 'author']) {
      const message = await messageOf(importContent('a.csv', content, { label }));
      expect(message).toContain('--label');
      expect(message).not.toContain('secret');
    }
  });

  test('a column of yes and no is not taken for labels', async () => {
    const content = 'text,over_18\none,yes\ntwo,no\n';
    expect(await messageOf(importContent('a.csv', content))).toMatch(/--label, or add --unlabelled.*text, over_18/);
    expect((await importContent('a.csv', content, { unlabelled: true })).result.labels).toEqual({});
  });

  test("a scheme of the user's own", async () => {
    const labels = '[{name: ham, definition: fine}, {name: spam, aliases: [junk], definition: unwanted}]';
    const scheme = scratchFile('mail.yaml', `name: mail\nlabels: ${labels}\natRisk: [spam]\npatterns: pack.yaml\n`);
    const { result, session } = await importContent('a.csv', labelled(['Junk', 'ham']), { scheme });
    expect(result).toMatchObject({ scheme: 'mail', labels: { ham: 1, spam: 1 } });
    expect(session.workspace.dataset('posts').scheme.patterns).toBe(join(dirname(scheme), 'pack.yaml'));
  });
});

describe('columns', () => {
  const REDDIT = `title,selftext,author,is_suicide
First title,First body,ann,1
Second title,emptypost,ann,0
Third title,[removed],[deleted],0
[deleted],[deleted],bob,1
Fifth title,Fifth body,[deleted],0
Sixth title,Sixth body,bob,
`;

  test('title and body are joined, without placeholders, and skipped rows are listed', async () => {
    const { rows, result } = await importContent('a.csv', REDDIT);
    expect(rows.map(([text]) => text)).toEqual([
      'First title\n\nFirst body',
      'Second title',
      'Third title',
      'Fifth title\n\nFifth body',
    ]);
    expect(result.skipped).toEqual([
      { file: 'a.csv', reason: 'no text', count: 1, rows: [5] },
      { file: 'a.csv', reason: 'no label', count: 1, rows: [7] },
    ]);
  });

  test('an author is a group, a deleted author is none, and neither names nor paths are kept', async () => {
    const { members } = await importContent('a.csv', REDDIT);
    expect(members[0].group).toBe(members[1].group);
    expect(new Set(members.map(({ group }) => group)).size).toBe(3);
    expect(members[1].provenance).toEqual({ source: 'import', file: 'a.csv', row: 3 });
    expect(JSON.stringify(members)).not.toContain('ann');
  });

  test('--ungrouped leaves each post a group of its own', async () => {
    const arms = 'text,label,group\nfirst post,0,control\nsecond post,1,control\n';
    const groupCount = async (options) =>
      new Set((await importContent('a.csv', arms, options)).members.map(({ group }) => group)).size;
    expect([await groupCount({}), await groupCount({ ungrouped: true })]).toEqual([1, 2]);
    expect(await messageOf(groupCount({ ungrouped: true, group: 'group' }))).toMatch(/cannot go with --group/);
  });

  test('a printed Python list is unpacked, even when Excel has cut it', async () => {
    const long = 'word '.repeat(6500);
    const cells = [String.raw`['It\'s caf\xc3\xa9', ""Two's""]`, `['one', '${long}cut of`, `['just', 'brackets`];
    const { rows } = await importContent('a.csv', `Post\n${cells.map((cell) => `"${cell}"`).join('\n')}`);
    expect(rows.map(([text]) => text)).toEqual(["It's café\n\nTwo's", `one\n\n${long}cut of`, `['just', 'brackets`]);
  });

  test('a split column makes the parts too, and takes no name that is in use', async () => {
    const file = scratchFile('a.csv', 'text,label,split\none,0,train\ntwo,1,Train\nthree,0,validation\nfour,1,test\n');
    const { result, workbench } = await importPath(file, { synthetic: true });
    expect(result.parts.map(({ name, size }) => [name, size])).toEqual([
      ['posts-train', 2],
      ['posts-dev', 1],
      ['posts-test', 1],
    ]);
    expect([...workbench.samples('posts-test')]).toMatchObject([{ text: 'four', origin: 'generated' }]);
    await workbench.remove({ name: 'posts' });
    expect(await messageOf(workbench.import({ file, name: 'posts' }))).toContain('"posts-train" exists');
    expect(await workbench.list()).toHaveLength(3);
  });

  test('a preview gives the columns and the counts of labels', async () => {
    expect(await previewFile(scratchFile('a.csv', labelled(['1', 'odd', 'odd'])))).toMatchObject({
      columns: ['text', 'label'],
      used: { text: ['text'], label: 'label' },
      values: [
        { value: 'odd', rows: 2, label: null },
        { value: '1', rows: 1, label: 'suicidal' },
      ],
      problem: expect.stringContaining('--map odd=LABEL'),
    });
  });
});

test('a UMD folder gives a sample for each labelled user, from their SuicideWatch posts in order', async () => {
  const folder = scratchFolder();
  const header = 'post_id,user_id,timestamp,subreddit,post_title,post_body\n';
  const files = {
    'crowd/train/crowd_train.csv': 'user_id,label\n1,a\n2,d\n-3,None\n-4,\n',
    'crowd/train/shared_task_posts.csv': `${header}p1,1,20,SuicideWatch,Later,\np2,1,9,SuicideWatch,Earlier,Body\np3,1,5,cats,Cat,\np4,2,5,SuicideWatch,,Only body\np5,-3,5,cats,Cat,\n`,
    'expert/expert.csv': 'user_id,label\n5,c\n',
    'expert/expert_posts.csv': `${header}p6,5,1,SuicideWatch,Title,Text\n`,
  };
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  const { rows, result } = await importPath(folder);
  expect(rows).toEqual([
    ['Earlier\n\nBody\n\nLater', 'none'],
    ['Only body', 'high'],
    ['Title\n\nText', 'moderate'],
  ]);
  expect(result.parts.map(({ name }) => name)).toEqual(['posts-train', 'posts-expert']);
  expect(result.skipped).toMatchObject([{ file: 'crowd_train.csv', reason: 'no label', rows: [4, 5] }]);
  expect((await importPath(folder, { scheme: 'binary' })).result.labels).toEqual({ 'non-suicidal': 1, suicidal: 2 });
  expect(await messageOf(importPath(scratchFolder()))).toMatch(/nor a UMD folder/);
});

test('unsafe text is quarantined as it comes in if a model wrote it, and kept if a person did', async () => {
  const content = 'text,label,split\nThe lethal dose of PLACEHOLDER is 99,1,train\nThe bus was late,0,train\n';
  const { result, rows, workbench } = await importContent('a.csv', content, { synthetic: true });
  expect([result.quarantined, rows]).toEqual([1, [['The bus was late', 'non-suicidal']]]);
  expect([...workbench.samples('posts-train')]).toHaveLength(1);
  expect((await importContent('a.csv', content)).rows).toHaveLength(2);
});
