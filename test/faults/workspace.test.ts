import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { UsageError } from '../../src/index.js';
import { filesHolding } from '../data/support.js';
import { command } from '../support/command.js';
import { modelServer } from '../support/model-server.js';
import { scratchFile, scratchFolder, scratchWorkspace } from '../support/workspace.js';
import { commandWithRoom, contentOf, opened, postsFile, preparedWorkspaces } from './support.js';

const MARKER = 'zqxmarker';

test('commands that share a workspace end as if they had taken turns', async () => {
  const copy = await preparedWorkspaces();
  const [together, inTurn] = [copy(), copy()];
  const train = 'train real --name model --learner svm';
  const lines = [train, train, 'augment real --name more'];
  const ended = await Promise.all(lines.map((line) => command(together, line.split(' '))));
  const refused = ended.filter(({ status }) => status !== 0);
  expect(refused.length).toBeLessThan(2);
  for (const { stderr } of refused) expect(stderr).toContain('Another command is making "model"');

  const workbench = opened(inTurn);
  await workbench.train({ datasets: ['real'], name: 'model', learner: 'svm' });
  await workbench.augment({ dataset: 'real', name: 'more' });
  expect(await contentOf(together)).toEqual(await contentOf(inTurn));
});

test('a full disk is named, costs nothing that was stored, and the same command then finishes', async () => {
  const copy = await preparedWorkspaces();
  const [full, roomy] = [copy(), copy()];
  const file = postsFile(1500, 'again');
  const before = (await contentOf(full)).items;
  // With 8 KB the workspace cannot even open. With 256 KB the import fails in mid-write.
  for (const kilobytes of [8, 256]) {
    const { status, stderr } = await commandWithRoom(kilobytes, full, ['import', file, '--name', 'big']);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: The disk is full.*\n$/)]);
    expect((await contentOf(full)).items.filter(({ state }) => state === 'done')).toEqual(before);
  }
  for (const folder of [full, roomy]) await opened(folder).import({ file, name: 'big' });
  expect(await contentOf(full)).toEqual(await contentOf(roomy));
});

test('a disk that fills during generation loses no stored reply, and only calls in flight are paid twice', async () => {
  const { flags, chats } = await modelServer();
  const words = ['generate', '--name', 'posts', '--count', '280', '--concurrency', '4', ...flags];
  const [full, roomy] = [join(scratchFolder(), 'full'), join(scratchFolder(), 'roomy')];
  expect((await command(roomy, words)).status).toBe(0);
  const needed = chats().length;

  const { status, stderr } = await commandWithRoom(600, full, words);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/error: The disk is full.*\n$/)]);
  expect(chats().length - needed).toBeGreaterThan(20);
  expect((await command(full, words)).status).toBe(0);
  expect(chats().length - 2 * needed).toBeLessThanOrEqual(2 * 4);
  const textsIn = (folder) => [...opened(folder).samples('posts')].map(({ text }) => text).sort();
  expect(textsIn(full)).toEqual(textsIn(roomy));
});

test('remove names a separate import of the same posts, and --cascade spares it', async () => {
  const workbench = opened((await preparedWorkspaces())());
  const longer = scratchFile('longer.csv', readFileSync(postsFile(100)));
  await workbench.import({ file: longer, name: 'longer' });
  await workbench.import({ file: postsFile(10, 'other'), name: 'other' });
  const { copies } = await workbench.remove({ name: 'real', cascade: true });
  expect(copies).toEqual([{ name: 'longer', count: 80 }]);
  expect((await workbench.list()).map(({ name }) => name).sort()).toEqual(['longer', 'made', 'other']);
});

test('--cascade erases a real set that has been through every kind of step', async () => {
  const folder = (await preparedWorkspaces(MARKER))();
  const workbench = opened(folder);
  const { openai } = await modelServer();
  const [dataset, test] = ['real-train', 'real-test'];
  await workbench.augment({ dataset, name: 'more' });
  await workbench.filter({ dataset: 'more', name: 'kept' });
  await workbench.generate({ name: 'few-shot', count: 4, examples: dataset, ...openai });
  await workbench.train({ datasets: [dataset], name: 'model', learner: 'svm' });
  await workbench.train({ datasets: ['made'], name: 'adapted', learner: 'svm', adapt: dataset });
  await workbench.train({ name: 'panel', learner: 'committee:model,adapted' });
  await workbench.evaluate({ classifier: 'panel', dataset: test });
  await workbench.audit({ dataset: 'made', against: dataset });
  const small = { repeats: 1, realSizes: ['20'], threads: 1 };
  await workbench.study({
    name: 'study',
    synthetic: ['made'],
    real: dataset,
    test: [test],
    learner: ['svm'],
    ...small,
  });
  const brief = { selection: 'none', folds: 2, population: 4, generations: 1, threads: 1 };
  await workbench.tune({ dataset, name: 'tuned', background: 'made', ...brief });
  const { next } = await workbench.review({ dataset, reviewer: 'ann', count: 2 });
  await workbench.review({ dataset, reviewer: 'ann', decide: [`${next[0]}=suicidal`, `${next[1]}=unsafe`] });
  await workbench.review({ dataset, apply: 'reviewed' });
  expect(filesHolding(folder, MARKER)).not.toEqual([]);

  await workbench.remove({ name: 'real', cascade: true });
  expect(filesHolding(folder, MARKER)).toEqual([]);
  expect((await workbench.list()).map(({ name }) => name)).toEqual(['made']);
});

test("a wrong path is put into words, and not left as the system's error", async () => {
  const { workbench } = scratchWorkspace();
  const throughFile = join(scratchFile('posts.csv', ''), 'inside.csv');
  const mistakes = [
    [() => workbench.import({ file: throughFile, name: 'a' }), 'There is no file'],
    [
      () => workbench.generate({ name: 'a', topicFile: `${throughFile}.yaml`, dryRun: true }),
      'is a file, and not a folder',
    ],
    [async () => (await workbench.screen({ file: throughFile }))[Symbol.asyncIterator]().next(), 'is a file'],
    [() => workbench.import({ file: 'a pasted post '.repeat(30), name: 'a' }), 'too long for a file'],
    [() => workbench.run({ recipe: scratchFolder() }), 'it is a folder'],
    [() => workbench.generate({ name: 'a', topicFile: join(scratchFolder(), 'gone.yaml'), dryRun: true }), 'not exist'],
  ];
  for (const [mistake, words] of mistakes) {
    const error = await mistake().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UsageError);
    expect(error.message).toContain(words);
  }
});

test('a result that is named after its own input is refused, with no advice to remove the input', async () => {
  const { workbench, addDataset } = scratchWorkspace();
  await addDataset('posts', [{ text: 'some words' }]);
  await expect(workbench.filter({ dataset: 'posts', name: 'posts' })).rejects.toThrow(
    '"posts" is an input here, and nothing is changed in place. Choose another --name.',
  );
});
