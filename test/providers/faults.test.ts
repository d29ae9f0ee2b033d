import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { Failure } from '../../src/base/errors.js';
import { Random } from '../../src/base/random.js';
import { completion, modelServer, ollamaChat, postFor, problem } from '../support/model-server.js';
import { scratchWorkspace } from '../support/workspace.js';

const SOON = { 'retry-after-ms': '5' };
/** Makes each call that is answered cost one dollar, which is also the most that it can cost. */
const A_DOLLAR_A_CALL = { maxTokens: 20, price: [0, 50_000] };

async function setUp(script, kind = 'openai') {
  const server = await modelServer(script);
  const { workbench } = scratchWorkspace();
  const generate = (options = {}) => workbench.generate({ name: 'posts', count: 4, ...server[kind], ...options });
  return { server, workbench, generate };
}

/** For each fault: whether the server bills it, and its answer. */
const FAULTS = [
  [false, () => problem(429, { code: 'rate_limit_exceeded' }, SOON)],
  [false, () => problem(500, { message: 'Oops' }, SOON)],
  [false, () => ({ status: 502, raw: '<html>Bad gateway</html>', headers: { ...SOON, 'content-type': 'text/html' } })],
  [false, () => problem(400, { code: 'content_filter' })],
  [true, () => 'drop'],
  [true, () => 'cut'],
  [true, () => 'hang'],
  [true, () => ({ raw: '{"choices": [{' })],
  [true, () => ({ json: { choices: [] } })],
  [true, () => completion('I was about to', { finish: 'length' })],
  [true, (seed) => completion(`<think>Let me plan.</think>${postFor(seed)}`)],
  [true, (seed) => completion(postFor(seed), { usage: null })],
];

test.each([1, 2, 3])(
  'through a storm of faults, the cap holds and the same command finishes (seed %i)',
  async (seed) => {
    const random = new Random('faults', seed);
    const faults = random.shuffled(FAULTS);
    let billed = 0;
    const { generate, workbench } = await setUp(({ body }) => {
      const [bills, answer] = (random.float() < 0.5 && faults.pop()) || [true, () => undefined];
      if (bills) billed++;
      return answer(body.seed);
    });
    const options = { count: 40, timeout: 0.5, ...A_DOLLAR_A_CALL };
    await expect(generate({ ...options, maxCost: 25 })).rejects.toThrow('--max-cost');
    expect(billed).toBeLessThanOrEqual(25);
    expect(await generate({ ...options, maxCost: 100 })).toMatchObject({
      accepted: 40,
      outcomes: { truncated: 1, filtered: 1 },
    });
    const texts = [...workbench.samples('posts')].map(({ text }) => text);
    expect([faults.length, new Set(texts).size]).toEqual([0, 40]);
    for (const text of texts) expect(text).toMatch(/^I saw the [a-z ]+\.$/);
  },
);

describe('pacing', () => {
  test.each([
    ['Retry-After', problem(429, { code: 'slow_down' }, { 'retry-after': '1' })],
    [
      'a spent rate limit',
      {
        ...completion(postFor(0)),
        headers: { 'x-ratelimit-remaining-requests': '0', 'x-ratelimit-reset-requests': '0m1s' },
      },
    ],
  ])('waits out %s', async (_, first) => {
    const { generate, server } = await setUp(({ number }) => (number === 0 ? first : undefined));
    await generate({ concurrency: 1 });
    expect(server.calls[1].at - server.calls[0].at).toBeGreaterThan(950);
  });

  test('keeps as many calls in flight as it may, and no more', async () => {
    const { promise: full, resolve } = withResolvers();
    const { generate, server } = await setUp(({ number }) => (number === 4 ? resolve() : full));
    await generate({ count: 30, concurrency: 5 });
    expect(server.load.most).toBeLessThanOrEqual(5);
    expect(server.load.most).toBeGreaterThanOrEqual(4);
  });
});

function withResolvers() {
  let resolve;
  return { promise: new Promise((settle) => (resolve = settle)), resolve };
}

describe('faults that the user must mend', () => {
  test.each([
    [problem(429, { type: 'insufficient_quota', code: 'credit_balance_exhausted' }), /quota is used up/, 1],
    [problem(429, {}, { 'retry-after': '7200' }), /wait of 2 h/, 1],
    [problem(401, { message: 'Who are you?' }), /Who are you.*OPENAI_BASE_URL/, 1],
    [problem(404, { code: 'model_not_found' }), /Check --model/, 1],
    [problem(500, { code: 500, type: 'exceed_context_size_error' }), /does not fit/, 1],
    [problem(400, { param: 'temperature', code: 'unsupported_value' }), /--temperature/, 1],
    [problem(503, {}, SOON), /HTTP 503.*same command/, 15],
  ])('%j stops the run, which then resumes', async (answer, message, tries) => {
    let broken = true;
    const { generate, server } = await setUp(({ number }) => (broken && number >= 2 ? answer : undefined));
    const options = { concurrency: 1, temperature: 0.5, attempts: 3 };
    const error = await generate(options).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(Failure);
    expect(error.message).toMatch(message);
    broken = false;
    expect(await generate(options)).toMatchObject({ accepted: 4 });
    expect(server.calls).toHaveLength(4 + tries);
  });

  test('replies that were on their way when the quota ran out are kept', async () => {
    const spent = problem(429, { code: 'insufficient_quota' });
    const { generate, server } = await setUp(({ number }) => (number === 3 ? spent : sleep(50)));
    await expect(generate()).rejects.toThrow('quota');
    await generate();
    expect(server.calls).toHaveLength(5);
  });
});

test('learns which fields a server rejects', async () => {
  const { generate, server } = await setUp(({ body }) => {
    if ('store' in body) return problem(400, { message: "Unknown field 'store'" });
    if ('max_tokens' in body)
      return problem(400, { param: 'max_tokens', message: "Use 'max_completion_tokens' instead." });
  });
  await generate({ concurrency: 1, maxTokens: 77 });
  expect(server.calls.map(({ body }) => body.max_completion_tokens)).toEqual([undefined, undefined, 77, 77, 77, 77]);
});

describe('Ollama', () => {
  test('is told its context, and never to cut a prompt silently', async () => {
    const { generate, server, workbench } = await setUp(({ path }) => {
      if (path === '/api/chat' && server.chats().length === 1) return ollamaChat('a a a', { done: false });
    }, 'ollama');
    expect(await generate({ maxTokens: 5000 })).toMatchObject({ outcomes: { accepted: 4, truncated: 1 }, cost: 0 });
    const options = { num_ctx: 8192, num_predict: 5000 };
    expect(server.chats()[0].body).toMatchObject({ truncate: false, shift: false, think: false, options });
    expect([...workbench.samples('posts')][0].provenance.revision).toBe('abc123');
  });

  test.each([
    ['/api/show', problem(404, "model 'small' not found"), 'ollama pull small'],
    ['/api/chat', problem(400, 'the input length exceeds the context length'), 'does not fit'],
  ])('says what to do when %s fails', async (failing, answer, message) => {
    const { generate } = await setUp(({ path }) => (path === failing ? answer : undefined), 'ollama');
    await expect(generate()).rejects.toThrow(message);
  });

  test('says how to start a stopped server', async () => {
    const { generate, server } = await setUp(undefined, 'ollama');
    server.stop();
    await expect(generate()).rejects.toThrow('ollama serve');
  });
});

test('several servers share the work, and the rest take over from one that stops', async () => {
  const steady = await modelServer(() => sleep(5));
  const { generate, server: failing } = await setUp(({ number }) => (number === 6 ? failing.stop() : sleep(5)));
  const baseUrl = [...failing.openai.baseUrl, ...steady.openai.baseUrl];
  expect((await generate({ count: 60, baseUrl, concurrency: 2 })).outcomes).toEqual({ accepted: 60 });
  expect(failing.calls.length).toBeGreaterThanOrEqual(7);
  expect(steady.load.most).toBe(2);
});
