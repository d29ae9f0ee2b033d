import { expect, test } from 'vitest';
import { chunksOf } from '../../src/augment/chunks.js';
import { completion, modelServer, problem } from '../support/model-server.js';
import { scratchWorkspace } from '../support/workspace.js';

const POST =
  'The film was very long.\r\n\r\nMy train leaves at noon @sam_b #travel\nI do not like the rain. The soup needs more salt.';
const RETURNS = [
  ['film', 'movie'],
  ['leaves', 'departs'],
  ['do not like', 'do like'],
  ['soup needs more salt', 'garage wants new paint'],
];

/** Its pivot language is English spelt backwards. It makes two good rewordings and two bad ones. */
function translate({ body }) {
  const [instruction, text] = body.messages.at(-1).content.split('\n');
  const reversed = [...text].reverse().join('');
  if (instruction.includes('from English')) return completion(reversed);
  return completion(RETURNS.reduce((result, [from, to]) => result.replace(from, to), reversed));
}

async function withPost(text = POST) {
  const { workbench, addDataset, session } = scratchWorkspace();
  await addDataset('posts', [{ text, label: 'non-suicidal' }]);
  return {
    augment: (options) => workbench.augment({ dataset: 'posts', name: 'more', with: ['backtranslate'], ...options }),
    child: () => [...session.workspace.dataset('more').members({ includeDropped: true })][1],
  };
}

test('a post comes back whole, with only its faithful rewordings', async () => {
  const server = await modelServer(translate);
  const { augment, child } = await withPost();
  await augment({ ...server.openai, pivot: 'German' });
  expect(child().text).toBe(POST.replace('film', 'movie').replace('leaves', 'departs'));
  expect(child().provenance).toEqual({ source: 'augmenter', augmenter: 'backtranslate', model: 'openai:small' });
  expect(server.chats()).toHaveLength(8);
  for (const { prompt } of server.chats()) expect(prompt).toMatch(/German/);
  expect(
    server
      .chats()
      .map(({ prompt }) => prompt)
      .join(),
  ).not.toMatch(/sam_b|travel/);
});

test.each([
  ['verdict', 'meaning-drift'],
  ['none', null],
])('under --filter %s, a child that only drifts has the drop reason %s', async (filter, dropped) => {
  const server = await modelServer(translate);
  const { augment, child } = await withPost('The soup needs more salt.');
  await augment({ ...server.openai, filter });
  expect(child()).toMatchObject({ text: 'The garage wants new paint.', dropped });
});

test('a refusal is counted and not asked again', async () => {
  const server = await modelServer(() => completion(null, { refusal: 'No.' }));
  const { augment } = await withPost();
  const { translation, augmenters } = await augment(server.openai);
  expect(translation.replies).toEqual({ refused: 4 });
  expect(augmenters.backtranslate).toMatchObject({ children: 0, unchanged: 1 });
  expect(server.chats()).toHaveLength(4);
});

test('the cap stops the run, and a higher one finishes it without paying twice', async () => {
  const server = await modelServer(translate);
  const { augment } = await withPost();
  const priced = { ...server.openai, price: [1000, 1000], concurrency: 1 };
  await expect(augment({ ...priced, maxCost: 0.7 })).rejects.toThrow(/--max-cost/);
  expect(server.chats().length).toBeGreaterThan(0);
  expect(server.chats().length * 0.12).toBeLessThanOrEqual(0.7);
  const { translation } = await augment({ ...priced, maxCost: 5 });
  expect(server.chats()).toHaveLength(8);
  expect(translation.cost).toBeCloseTo(8 * 0.12);
});

test('after a failure only the unanswered sentences are sent', async () => {
  let working = false;
  const server = await modelServer((call) =>
    working || call.number < 5 ? translate(call) : problem(401, { message: 'bad key' }),
  );
  const { augment } = await withPost();
  await expect(augment({ ...server.openai, concurrency: 1 })).rejects.toThrow();
  working = true;
  const before = server.chats().length;
  expect(await augment(server.openai)).toMatchObject({ children: 1 });
  expect(server.chats().length - before).toBe(3);
});

test('real text goes to a remote model only when allowed, and a dry run sends nothing', async () => {
  const server = await modelServer(translate);
  const { augment } = await withPost();
  const relayed = { ...server.openai, model: 'openai:gpt-4o-mini' };
  await expect(augment(relayed)).rejects.toThrow(/--allow-remote posts/);
  const { dryRun } = await augment({ ...relayed, allowRemote: ['posts'], dryRun: true, copies: 2 });
  expect(dryRun.requests).toBe(12);
  expect(server.chats()).toEqual([]);
  expect(await augment({ ...relayed, allowRemote: ['posts'] })).toMatchObject({ children: 1 });
});

test('a sentence that runs on is sent in parts that cover it', () => {
  const text = 'and then we walked on '.repeat(30).trim();
  const chunks = chunksOf(text).map(({ start, end }) => text.slice(start, end));
  expect(chunks).toHaveLength(4);
  expect(chunks.join(' ')).toBe(text);
});

test('the built-in T5 makes a round trip', async () => {
  const { augment } = await withPost('The house is very small. We are going to the market today.');
  const { translation } = await augment({ model: 'local:google/flan-t5-small' });
  expect(translation.replies).toEqual({ complete: 4 });
});
