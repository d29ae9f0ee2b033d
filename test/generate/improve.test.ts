import { expect, test } from 'vitest';
import { range } from '../../src/base/collections.js';
import { completion, modelServer, postFor } from '../support/model-server.js';
import { scratchWorkspace } from '../support/workspace.js';

const rows = (count, words, label, origin) =>
  range(count).map((index) => ({ text: `${words} ${postFor(words, origin, index)} ${words}`, label, origin }));

/** The training set takes "so tired" for harmless, and the real posts do not. */
async function setUp(reply) {
  const server = await modelServer(({ prompt, number }) => {
    const like = JSON.parse(/in new words: (".*")/.exec(prompt)[1]);
    const words = reply(like.split(' I saw')[0]);
    return completion(`${words} ${postFor('new', number)} ${words}`);
  });
  const scratch = scratchWorkspace();
  await scratch.addDataset('start', [
    ...rows(20, 'goodbye forever', 'suicidal', 'generated'),
    ...rows(20, 'what a lovely day', 'non-suicidal', 'generated'),
    ...rows(4, 'so tired', 'non-suicidal', 'generated'),
  ]);
  await scratch.addDataset('real', [
    ...rows(10, 'goodbye forever', 'suicidal', 'real'),
    ...rows(10, 'so tired of everything', 'suicidal', 'real'),
    ...rows(20, 'what a lovely day', 'non-suicidal', 'real'),
  ]);
  const options = { dataset: 'start', name: 'better', real: 'real', learner: 'svm', count: 20, ...server.openai };
  return { ...scratch, server, options };
}

test('keeps a round that helps, and the posts that it used can no longer test it', async () => {
  const { workbench, server, options } = await setUp((words) => words);
  const { before, after, rounds, added, real } = await workbench.improve(options);
  expect(after).toBeGreaterThan(before + 0.1);
  expect([rounds[0].kept, added, real]).toEqual([true, 20, { mined: 20, held: 20 }]);
  const quoted = [...workbench.samples('real')].filter(({ text }) =>
    server.calls.some(({ prompt }) => prompt.includes(text)),
  );
  expect(quoted).toHaveLength(rounds[0].errors.suicidal);

  await workbench.train({ datasets: ['better'], name: 'trained', learner: 'svm' });
  await expect(workbench.evaluate({ classifier: 'trained', dataset: 'real' })).rejects.toThrow('40 same source');
});

test('throws away a round that does not help, and stops', async () => {
  const { workbench, server, options } = await setUp(() => 'what a lovely day');
  expect(await workbench.improve(options)).toMatchObject({ added: 0, rounds: [{ kept: false, written: 20 }] });
  expect(server.calls).toHaveLength(20);
  expect([...workbench.samples('better')]).toEqual([...workbench.samples('start')]);
});

test('keeps to the cap, and guards the real posts and the test set', async () => {
  const { workbench, server, options, addDataset } = await setUp((words) => words);
  await addDataset('real-test', rows(4, 'other', 'suicidal', 'real'));
  await expect(workbench.improve({ ...options, real: 'real-test' })).rejects.toThrow('is a test set');
  await expect(workbench.improve({ ...options, model: 'openai:gpt-4o' })).rejects.toThrow('--allow-remote real');
  expect((await workbench.improve({ ...options, dryRun: true })).dryRun.requests).toBe(20);
  expect(server.calls).toEqual([]);
  const capped = await workbench.improve({ ...options, maxTokens: 20, price: [0, 50_000], maxCost: 7.5 });
  expect([capped.capReached, capped.cost, server.calls.length]).toEqual([true, 7, 7]);
});
