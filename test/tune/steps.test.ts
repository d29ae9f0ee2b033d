import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { range } from '../../src/base/collections.js';
import { posts } from '../classify/posts.js';
import { command } from '../support/command.js';
import { hasRedis, redisServer, startWorker } from '../support/redis.js';
import { scratchFile, scratchFolder, scratchWorkspace } from '../support/workspace.js';

const SMALL = { dataset: 'posts', background: 'background', folds: 3, population: 8, generations: 3, threads: 1 };

async function withPosts() {
  const scratch = scratchWorkspace();
  await scratch.addDataset('posts', posts(150, 1, { noise: 0.5 }));
  await scratch.addDataset('background', posts(30, 9));
  return scratch;
}

const outcomeOf = ({ chosen, crossValidated, history, groups, unseen }) => [
  chosen,
  crossValidated,
  history,
  groups,
  unseen.f1,
];

test('ends with an ordinary classifier, whose unseen score is the one that evaluate gives', async () => {
  const { workbench, addDataset } = await withPosts();
  await addDataset('test', [...posts(100, 2, { noise: 0.5 }), ...posts(3, 1, { noise: 0.5 })]);
  const events = [];
  const options = { ...SMALL, name: 'tuned', test: 'test', kernels: ['linear', 'polynomial', 'sigmoid', 'rbf'] };
  const { unseen, crossValidated, history } = await workbench.tune(options, { onEvent: (event) => events.push(event) });
  expect([crossValidated.n, unseen.n]).toEqual([150, 100]);
  expect(unseen.f1).toBeGreaterThan(0.7);
  expect(events.filter(({ type }) => type === 'point').map(({ y }) => y)).toEqual(history);
  expect((await workbench.evaluate({ classifier: 'tuned', dataset: 'test' })).perLabel.suicidal.f1).toBeCloseTo(
    unseen.f1,
    10,
  );
  await expect(workbench.export({ name: 'tuned', to: scratchFolder() })).rejects.toThrow('--include-real');
});

test('an interrupted search resumes to the same result, on any number of threads', async () => {
  const { workbench, session } = await withPosts();
  const stop = new AbortController();
  const onEvent = ({ type }) => type === 'point' && stop.abort();
  await expect(workbench.tune({ ...SMALL, name: 'resumed' }, { signal: stop.signal, onEvent })).rejects.toThrow(
    /abort/i,
  );
  const { runs } = session.workspace;
  const stored = runs.records(runs.findUnfinished('resumed').id).list().length;
  const reportsOf = async (options) => {
    let reports = 0;
    const result = await workbench.tune(
      { ...SMALL, ...options },
      { onEvent: ({ unit }) => unit === 'generations' && reports++ },
    );
    return { reports, outcome: outcomeOf(result) };
  };
  const [resumed, whole] = [await reportsOf({ name: 'resumed', threads: 2 }), await reportsOf({ name: 'whole' })];
  expect(resumed.outcome).toEqual(whole.outcome);
  expect(whole.reports - resumed.reports).toBe(stored);
  expect(stored).toBeGreaterThan(8);
});

test.runIf(hasRedis)('a queue gives the same result', async () => {
  const { workbench } = await withPosts();
  const queue = await redisServer();
  startWorker(queue);
  const queued = await workbench.tune({ ...SMALL, name: 'queued', queue });
  expect(outcomeOf(queued)).toEqual(outcomeOf(await workbench.tune({ ...SMALL, name: 'local' })));
});

test('out of time, it keeps the best so far', async () => {
  const { workbench } = await withPosts();
  const result = await workbench.tune({ ...SMALL, name: 'brief', minutes: 1e-6 });
  expect(result).toMatchObject({ stopped: 'time', candidates: 1, size: 150, unseen: { n: 30 } });
});

test('a front trades precision for recall, and any point of it can be trained', async () => {
  const { workbench } = await withPosts();
  const { front } = await workbench.tune({ ...SMALL, name: 'front', fitness: 'pareto' });
  expect(front.at(-1).recall).toBeGreaterThan(front[0].recall);
  const pick = `front:${front.length}`;
  const picked = await workbench.tune({ ...SMALL, name: 'keen', pick });
  expect(picked.crossValidated.recall).toBe(front.at(-1).recall);
  expect(picked.unseen.recall).toBeGreaterThan(0.85);
  await expect(workbench.tune({ ...SMALL, name: 'other', pick, seed: 1 })).rejects.toThrow('same dataset, seed');
});

test('says what to change for a rare label, a kernel that is too large, or a filter that leaves nothing', async () => {
  const { workbench, addDataset } = await withPosts();
  await addDataset(
    'rare',
    posts(80, 1).filter(({ label }, at) => label !== 'suicidal' || at < 10),
  );
  await expect(workbench.tune({ dataset: 'rare', name: 'a' })).rejects.toThrow(/"suicidal" has 4 .* Use --folds 4/);
  await addDataset(
    'many',
    range(1000).map((at) => ({ text: `post ${at}`, label: at % 2 ? 'suicidal' : 'non-suicidal' })),
  );
  await expect(workbench.tune({ dataset: 'many', name: 'b', kernels: ['rbf'], threads: 1024 })).rejects.toThrow(
    '--kernels linear',
  );
  await expect(workbench.tune({ ...SMALL, name: 'c', leastGain: 0.99 })).rejects.toThrow('Lower --least-gain');
});

test("the recipe runs the paper's analyses, and they can be reported", async () => {
  const { folder, workbench } = scratchWorkspace();
  const real = scratchFile('posts.json', JSON.stringify(posts(120, 1, { noise: 0.5 })));
  const negatives = scratchFile('negatives.json', JSON.stringify(posts(50, 2, { labels: { calm: 'anxiety' } })));
  const inputs = [`real=${real}`, `negatives=${negatives}`, 'population=4', 'generations=2', 'folds=2'];
  const { status, stdout } = await command(folder, [
    'run',
    'optimised-svm',
    '--json',
    ...inputs.flatMap((set) => ['--set', set]),
  ]);
  expect(status).toBe(0);
  const { result, text } = JSON.parse(stdout.trimEnd().split('\n').at(-1));
  expect([result.systems.length, result.pairs.length]).toEqual([10, 45]);
  expect(result.learningCurve.map(({ size }) => size)).toEqual([10, 24, 48, 96]);
  expect(result.skew.at(-1)).toMatchObject({ negatives: 300_000, projected: true });
  expect(text).toContain('strata, tuned');
  const to = join(scratchFolder(), 'analysis.html');
  await workbench.report({ name: result.name, to });
  expect(readFileSync(to, 'utf8')).toContain('Bonferroni');
});
