import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { digest } from '../../src/base/digest.js';
import { command } from '../support/command.js';
import { scratchFile, scratchFolder, scratchWorkspace } from '../support/workspace.js';
import { posts, THREE_CONDITIONS } from './posts.js';

const GERMAN =
  'Wir fahren morgen früh mit dem Zug nach Hause, weil unsere Großeltern schon lange auf einen Besuch warten';

async function withClassifier(options = {}) {
  const scratch = scratchWorkspace();
  await scratch.addDataset('train', posts(60, 1));
  await scratch.workbench.train({ datasets: ['train'], name: 'first', learner: 'svm', ...options });
  return scratch;
}

async function predictions(workbench, options) {
  const lines = [];
  for await (const line of await workbench.predict(options)) lines.push(line);
  return lines;
}

test('predict gives a line for each input line, in order, and assesses ideation in any surroundings', async () => {
  const { folder } = await withClassifier();
  const input = [
    'hopeless burden',
    '',
    'picnic in the garden',
    GERMAN,
    'wanna die',
    `${GERMAN}. I want to die`,
    '<br>',
  ];
  const { status, stdout } = await command(folder, ['predict', 'first', '-', '--json'], { input: input.join('\n') });
  const lines = stdout.trimEnd().split('\n').map(JSON.parse);
  expect(status).toBe(0);
  expect(lines).toMatchObject([
    { label: 'suicidal', reason: 'most-likely', votes: {} },
    { label: null, probabilities: null, reason: 'empty' },
    { label: 'non-suicidal' },
    { label: null, reason: 'not-english' },
    { label: expect.any(String) },
    { label: expect.any(String) },
    { label: null, reason: 'empty' },
  ]);
});

test('rules are saved with the classifier, and can be overridden', async () => {
  const { workbench } = await withClassifier({ safetyNet: 0.0001 });
  const texts = ['picnic in the garden'];
  expect(await predictions(workbench, { classifier: 'first', texts })).toMatchObject([{ reason: 'safety-net' }]);
  const [line] = await predictions(workbench, { classifier: 'first', texts, safetyNet: 0.9, explain: true });
  expect(line.label).toBe('non-suicidal');
  expect(['picnic', 'garden']).toContain(line.explanation[0].word);
});

test('a committee averages trained and new members across schemes, and inherits what they saw', async () => {
  const { workbench, addDataset } = await withClassifier();
  await addDataset('conditions', posts(60, 3, { labels: THREE_CONDITIONS }), 'conditions');
  await workbench.train({ datasets: ['conditions'], name: 'fine', learner: 'svm' });
  await workbench.train({ name: 'ready', learner: 'committee:first,fine' });
  await workbench.train({ datasets: ['conditions'], name: 'mixed', learner: 'committee:first,svm' });
  const answer = async (classifier) => (await predictions(workbench, { classifier, texts: ['panic and despair'] }))[0];
  const [first, fine, ready, mixed] = await Promise.all(['first', 'fine', 'ready', 'mixed'].map(answer));
  expect(ready.votes.first).toEqual(first.probabilities);
  expect(ready.probabilities.suicidal).toBeCloseTo((first.risk + fine.risk) / 2, 10);
  expect(Object.keys(mixed.votes)).toEqual(['first', 'svm']);
  await expect(workbench.evaluate({ classifier: 'ready', dataset: 'train' })).rejects.toThrow('60 same sample');
});

test('--target-recall reaches its target on new posts, and reports the precision given up', async () => {
  const { workbench, addDataset } = scratchWorkspace();
  await addDataset('train', posts(1500, 1, { noise: 0.6 }));
  await addDataset('test', posts(1000, 2, { noise: 0.6 }));
  const options = { datasets: ['train'], name: 'careful', learner: 'svm', targetRecall: 0.96 };
  const { targetRecall, size, validation } = await workbench.train(options);
  expect([size, validation.size]).toEqual([1200, 300]);
  expect(targetRecall.recall).toBeGreaterThanOrEqual(0.96);
  expect(targetRecall.precision).toBeLessThan(targetRecall.withoutThreshold.precision);
  const { atRiskRecall } = await workbench.evaluate({ classifier: 'careful', dataset: 'test' });
  expect(Math.abs(atRiskRecall - 0.96)).toBeLessThan(0.035);
});

test('a sample in two datasets counts once', async () => {
  const { workbench, addDataset } = await withClassifier();
  await addDataset('copy', [...workbench.samples('train')]);
  expect(await workbench.train({ datasets: ['train', 'copy'], name: 'both', learner: 'svm' })).toMatchObject({
    size: 60,
  });
});

test.each([
  [{ learner: 'forest' }, 'There is no learner "forest"'],
  [{ learner: 'committee:svm' }, 'two or more different members'],
  [{ learner: 'committee:svm,missing' }, 'no classifier named "missing"'],
  [{ datasets: [] }, 'Name at least one dataset'],
  [{ name: 'patterns' }, 'is built in'],
  [{ validation: 'train' }, 'Every post of the validation data overlaps'],
  [{ threshold: 0.2, targetRecall: 0.9 }, 'not both'],
  [{ scheme: 'risk' }, 'does not collapse to risk'],
])('train refuses %j', async (options, message) => {
  const { workbench, addDataset } = scratchWorkspace();
  await addDataset('train', posts(10, 1));
  await expect(workbench.train({ datasets: ['train'], name: 'new', learner: 'svm', ...options })).rejects.toThrow(
    message,
  );
});

test('an export needs leave for real words, has a card, and imports with its answers, rules and record', async () => {
  const { workbench, addDataset } = await withClassifier({ safetyNet: 0.4 });
  await addDataset('test', posts(10, 2));
  await workbench.evaluate({ classifier: 'first', dataset: 'test' });
  const to = join(scratchFolder(), 'exported');
  await expect(workbench.export({ name: 'first', to })).rejects.toThrow('--include-real');
  expect(existsSync(to)).toBe(false);
  await workbench.export({ name: 'first', to, includeReal: true });
  expect(readFileSync(join(to, 'README.md'), 'utf8')).toMatch(/not a diagnosis.*above 0\.4.*test: 10 real posts/s);

  const other = scratchWorkspace();
  await other.workbench.import({ file: to, name: 'copy' });
  const texts = posts(20, 4, { noise: 1 }).map(({ text }) => text);
  expect(await predictions(other.workbench, { classifier: 'copy', texts })).toEqual(
    await predictions(workbench, { classifier: 'first', texts }),
  );
  await other.addDataset('again', posts(60, 1));
  await expect(other.workbench.evaluate({ classifier: 'copy', dataset: 'again' })).rejects.toThrow('60 same text');
});

test('an export holds no trace of authors unless real text is allowed', async () => {
  const { workbench, addDataset } = scratchWorkspace();
  await addDataset(
    'train',
    posts(10, 1).map((row, index) => ({ ...row, group: `author-${index}` })),
  );
  await workbench.train({ datasets: ['train'], name: 'dense' });
  const recordOf = async (includeReal) => {
    const to = scratchFolder();
    await workbench.export({ name: 'dense', to, includeReal });
    return readFileSync(join(to, 'seen.json'), 'utf8');
  };
  expect(await recordOf(true)).toContain(digest('author-3'));
  expect(await recordOf(false)).not.toContain(digest('author-3'));
});

test('the ensemble recipe trains on long posts and compares its four stages on short ones', async () => {
  const { folder } = scratchWorkspace();
  const short = posts(30, 1, { labels: THREE_CONDITIONS });
  const long = posts(30, 2, { labels: THREE_CONDITIONS }).map((row) => ({ ...row, text: `${row.text}. `.repeat(6) }));
  const real = scratchFile('posts.json', JSON.stringify([...short, ...long]));
  const inputs = [`real=${real}`, 'single=svm', 'members=svm,embedding', 'augmenters=truncate,emoji'];
  const { status, stdout } = await command(folder, [
    'run',
    'ensemble',
    '--json',
    ...inputs.flatMap((set) => ['--set', set]),
  ]);
  expect(status).toBe(0);
  const { n, classifiers } = JSON.parse(stdout.trimEnd().split('\n').at(-1)).result;
  expect([n, classifiers.length]).toEqual([30, 4]);
  expect(classifiers[3].atRiskRecall).toBe(1);
});
