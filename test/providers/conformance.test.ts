import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { Failure } from '../../src/base/errors.js';
import { unwatched } from '../../src/base/work.js';
import { openProvider } from '../../src/providers/model.js';
import { eachOf } from '../../src/providers/provider.js';
import { completion, modelServer, postFor, problem } from '../support/model-server.js';
import { scratchFolder } from '../support/workspace.js';

const { UNDERSTUDY_TEST_OLLAMA: ollamaUrl, UNDERSTUDY_TEST_OLLAMA_MODEL: ollamaModel, CI } = process.env;

async function scriptedOpenai({ body, prompt }) {
  await sleep(body.seed % 7);
  if (body.model !== 'small') return problem(404, { code: 'model_not_found', message: 'No such model.' });
  if (prompt.includes('red or green')) return completion('green');
  const words = postFor(body.seed).split(' ');
  const kept = words.slice(0, body.max_tokens);
  return completion(kept.join(' '), {
    finish: kept.length < words.length ? 'length' : 'stop',
    usage: [30, kept.length],
  });
}

const PROVIDERS = {
  openai: async () => ({
    id: 'small',
    missing: 'absent',
    addresses: (await modelServer(scriptedOpenai)).openai.baseUrl,
  }),
  local: async () => ({ id: 'HuggingFaceTB/SmolLM2-135M-Instruct', missing: scratchFolder(), addresses: [] }),
  ollama: async () => {
    if (!ollamaUrl || !ollamaModel) throw new Error('CI needs a real Ollama server: source .ci/ollama.sh first.');
    return { id: ollamaModel, missing: 'absent', addresses: [ollamaUrl] };
  },
};

function ask(key, fields = {}, content = 'Write a long story about a lighthouse.') {
  return { key, messages: [{ role: 'user', content }], seed: 1, maxTokens: 8, temperature: 1, ...fields };
}

async function collect(provider, next, work = unwatched) {
  const replies = [];
  for await (const reply of provider.replies(next, work)) replies.push(reply);
  return replies;
}

for (const [kind, prepare] of Object.entries(PROVIDERS)) {
  describe.skipIf(kind === 'ollama' && !ollamaUrl && CI !== 'true')(kind, () => {
    async function open(which = 'id') {
      const prepared = await prepare();
      return openProvider({ kind, id: prepared[which] }, { addresses: prepared.addresses, concurrency: 2 });
    }

    test('answers each request once, under its key, with its seed and within its limit', async () => {
      const requests = [ask('a'), ask('b', { seed: 2 }), ask('c', { seed: 3 }), ask('d', { seed: 4 })];
      const provider = await open();
      const replies = await collect(provider, eachOf(requests));
      expect(replies.map(({ key }) => key).sort()).toEqual(['a', 'b', 'c', 'd']);
      for (const { status, text, usage } of replies) {
        expect([status, usage.output]).toEqual(['truncated', 8]);
        expect(text).toMatch(/\w/);
        expect(usage.input).toBeGreaterThan(8);
      }
      expect(new Set(replies.map(({ text }) => text)).size).toBeGreaterThan(1);
      const [again] = await collect(provider, eachOf([ask('again')]));
      expect(again.text).toBe(replies.find(({ key }) => key === 'a').text);
    });

    test('takes no more than it has room for, and asks again after each reply', async () => {
      let owed = 6;
      let taken = 0;
      let answered = 0;
      const next = () => (taken < owed ? ask(`key ${taken++}`, { maxTokens: 2 }) : undefined);
      const unanswered = [];
      for await (const _ of (await open()).replies(next, unwatched)) {
        unanswered.push(taken - ++answered);
        if (answered === 6) owed++;
      }
      expect(answered).toBe(7);
      expect(Math.max(...unanswered)).toBeLessThanOrEqual(3);
    });

    test('finishes a short answer, and picks among choices', async () => {
      const choice = ask('choice', { choices: ['red', 'green'], temperature: undefined }, 'Is grass red or green?');
      const turns = ['Capital of Spain?', 'Madrid.', 'Capital of Italy?', 'Rome.', 'Capital of France?'];
      const messages = turns.map((content, turn) => ({ role: turn % 2 ? 'assistant' : 'user', content }));
      const short = ask('short', { maxTokens: 80, temperature: 0, messages });
      const replies = await collect(await open(), eachOf([choice, short]));
      expect(replies.map(({ status }) => status)).toEqual(['complete', 'complete']);
      expect(replies.find(({ key }) => key === 'choice').text).toMatch(/^"?(red|green)"?\s*$/);
    });

    test('stops when it is cancelled', async () => {
      const controller = new AbortController();
      let taken = 0;
      const next = () => {
        if (++taken === 4) controller.abort();
        return ask(`key ${taken}`, { maxTokens: 2 });
      };
      const replies = collect(await open(), next, { ...unwatched, signal: controller.signal });
      await expect(replies).rejects.toMatchObject({ name: 'AbortError' });
      expect(taken).toBe(4);
    });

    test('says what to do about a missing model', async () => {
      await expect(collect(await open('missing'), eachOf([ask('a')]))).rejects.toBeInstanceOf(Failure);
    });
  });
}
