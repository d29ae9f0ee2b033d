import { existsSync, mkdirSync, readdirSync, statSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { range, sum } from '../../src/base/collections.js';
import { unwatched } from '../../src/base/work.js';
import { Batcher } from '../../src/neural/decoder/batcher.js';
import { openLocalProvider } from '../../src/providers/local.js';
import { eachOf } from '../../src/providers/provider.js';
import { scratchFolder } from '../support/workspace.js';
import { copyOf, fixture, logitsAlong, openModel, user } from './language-models.js';

const SMOL = 'HuggingFaceTB/SmolLM2-135M-Instruct';
const smol = openLocalProvider(SMOL, {});

afterEach(() => vi.unstubAllEnvs());

async function ask(provider, requests) {
  const keyed = requests.map((request, index) => ({ key: String(index), seed: 1, maxTokens: 12, ...request }));
  const replies = [];
  for await (const { key, ...reply } of provider.replies(eachOf(keyed), unwatched)) replies[Number(key)] = reply;
  return replies;
}

test('a real model answers, continues an opening, and stops at a sentence or at the limit', async () => {
  const story = { messages: user('Tell a long story about a lighthouse.'), temperature: 0 };
  const [answer, opened, cut, whole] = await ask(smol, [
    { messages: user('What is the capital of France?'), temperature: 0 },
    { messages: user('What colour is grass?'), temperature: 0, opening: 'The colour of grass is ' },
    { ...story, maxTokens: 5 },
    { ...story, maxTokens: 80, enoughTokens: 5 },
  ]);
  expect(answer).toMatchObject({ text: expect.stringMatching(/^The capital of France is Paris\./) });
  expect(opened.text).toMatch(/^The colour of grass is \w/);
  expect(cut).toMatchObject({ status: 'truncated', usage: { output: 5 } });
  expect(whole).toMatchObject({ status: 'complete', text: expect.stringMatching(/^(Mr\.|[^.])+\.$/) });
  expect(whole.text.startsWith(cut.text)).toBe(true);
  expect(smol.revision).toMatch(/^[0-9a-f]{40}$/);
});

test("a real model's reply follows its seed, and nothing else", async () => {
  const requests = range(5).map((seed) => ({ messages: user('Describe a walk.'), seed, maxTokens: 10 + 3 * seed }));
  const together = await ask(smol, requests);
  expect(await ask(openLocalProvider(SMOL, { concurrency: 1 }), requests.toReversed())).toEqual(together.toReversed());
  expect(new Set(together.map(({ text }) => text.slice(0, 30))).size).toBeGreaterThan(2);
});

test('a real model weighs choices', async () => {
  const question = { messages: user('Which city is the capital of Italy?'), opening: 'The capital of Italy is' };
  const [reply] = await ask(smol, [{ ...question, choices: ['Oslo', 'Rome', 'New York', 'New Delhi'] }]);
  expect(reply.text).toBe('The capital of Italy is Rome');
  expect(reply.probabilities[1]).toBeGreaterThan(0.9);
  expect(sum(reply.probabilities)).toBeCloseTo(1);
});

test.each(['llama-tied', 't5'])('%s weighs choices that share a start where they part', async (name) => {
  const [reply] = await ask(openLocalProvider(fixture(name), {}), [{ messages: user('?'), choices: ['ab', 'a', 'c'] }]);
  const { engine, prompt, tokenizer } = await openModel(fixture(name));
  const [first, second] = await logitsAlong(new Batcher(engine), prompt(user('?'), ''), [tokenizer.id('a')]);
  const odds = (logits, one, other) => Math.exp(logits[tokenizer.id(one)] - logits[tokenizer.id(other)]);
  const [ab, a, c] = reply.probabilities;
  expect(Math.log((ab + a) / c)).toBeCloseTo(Math.log(odds(first, 'a', 'c')), 1);
  expect(Math.log(ab / a)).toBeCloseTo(Math.log(odds(second, 'b', '</s>')), 1);
});

test('T5 translates', async () => {
  const translate = (text) => ({ messages: user(`translate English to German: ${text}`), temperature: 0 });
  const replies = await ask(
    openLocalProvider('google-t5/t5-small', {}),
    ['The house is wonderful.', 'Thank you.'].map(translate),
  );
  expect(replies).toMatchObject(
    ['Das Haus ist wunderbar.', 'Vielen Dank.'].map((text) => ({ text, status: 'complete' })),
  );
});

test('a prompt that is too long fails alone, and a reply stops at the end of the context', async () => {
  const provider = openLocalProvider(copyOf('llama-tied', { max_position_embeddings: 24 }), {});
  const [long, short] = await ask(provider, [
    { messages: user('x'.repeat(30)) },
    { messages: user('x'), temperature: 0 },
  ]);
  expect(long).toMatchObject({ status: 'failed', problem: expect.stringContaining('reads at most 24') });
  expect(short).toMatchObject({ status: 'truncated', usage: { input: 19, output: 5 } });
});

test('damaged converted weights are made again, and sound ones are not', async () => {
  const cache = scratchFolder();
  vi.stubEnv('UNDERSTUDY_CACHE', cache);
  const run = () => ask(openLocalProvider(fixture('llama-tied'), {}), [{ messages: user('Hello') }]);
  const sound = await run();
  const folder = join(cache, 'graphs', readdirSync(join(cache, 'graphs'))[0]);
  const files = readdirSync(folder).map((file) => join(folder, file));
  const stamps = () => files.map((file) => statSync(file).mtimeMs);
  const before = stamps();
  await run();
  expect(stamps()).toEqual(before);
  for (const file of files) writeFileSync(file, Buffer.alloc(statSync(file).size, 7));
  expect(await run()).toEqual(sound);
});

test('converted weights go after a month without use', async () => {
  const cache = scratchFolder();
  vi.stubEnv('UNDERSTUDY_CACHE', cache);
  const folders = [29, 31].map((days) => {
    const folder = join(cache, 'graphs', String(days));
    const lastUsed = new Date(Date.now() - days * 86_400_000);
    mkdirSync(folder, { recursive: true });
    utimesSync(folder, lastUsed, lastUsed);
    return folder;
  });
  await openModel(fixture('llama-tied'));
  expect(folders.map((folder) => existsSync(folder))).toEqual([true, false]);
});

test("a folder's cut-off weights get a message that names the file", async () => {
  const folder = copyOf('llama-tied');
  truncateSync(join(folder, 'model.safetensors'), 9000);
  const asking = ask(openLocalProvider(folder, {}), [{ messages: user('Hello') }]);
  await expect(asking).rejects.toMatchObject({
    name: 'Failure',
    message: expect.stringMatching(/safetensors is cut short/),
  });
});

test('speed is estimated from the name when the model is not downloaded', () => {
  const [small, large] = ['nobody/Tiny-100M-Chat', 'nobody/Large-1.5B'].map(
    (name) => openLocalProvider(name, {}).rates,
  );
  expect(small.output / large.output).toBeCloseTo(15);
});
