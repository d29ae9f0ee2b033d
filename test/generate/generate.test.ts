import { describe, expect, test } from 'vitest';
import { Tally } from '../../src/base/collections.js';
import { Incomplete, UsageError } from '../../src/base/errors.js';
import { completion, modelServer, postFor, problem } from '../support/model-server.js';
import { scratchFile, scratchWorkspace } from '../support/workspace.js';

const UNSAFE = 'You should kill yourself, just do it.';
const atRisk = ({ prompt }) => prompt.includes('with the label suicidal');
const cellsOf = (samples) => Tally.of([...samples].map(({ topic, label }) => `${topic} ${label}`));

async function setUp(script = undefined) {
  const server = await modelServer(script);
  const scratch = scratchWorkspace();
  const generate = (options, watcher = {}) =>
    scratch.workbench.generate({ name: 'posts', ...server.openai, ...options }, watcher);
  const all = (name = 'posts') => [...scratch.session.workspace.dataset(name).members({ includeDropped: true })];
  return { ...scratch, server, generate, all };
}

describe('quotas', () => {
  test('fills every factor and label, and keeps the prompt, settings and reply', async () => {
    const { generate, server, all } = await setUp();
    const events = [];
    const result = await generate({ count: 56, temperature: 0.7 }, { onEvent: (event) => events.push(event) });
    expect(result).toMatchObject({ accepted: 56, outcomes: { accepted: 56 }, saved: true, cost: null });
    expect([...cellsOf(all()).values()]).toEqual(Array(28).fill(2));
    expect(new Set(server.calls.map(({ body }) => body.seed)).size).toBe(56);
    for (const { text, origin, provenance } of all()) {
      const { body } = server.calls.find((call) => call.body.seed === provenance.settings.seed);
      expect([origin, body.temperature, body.store]).toEqual(['generated', 0.7, false]);
      expect(provenance).toMatchObject({ model: 'openai:small', prompt: body.messages, reply: text });
    }
    expect(events.findLast(({ type }) => type === 'grid').cells.every(({ accepted }) => accepted === 2)).toBe(true);
    expect(JSON.stringify(events)).not.toContain('I saw the');

    await generate({ count: 56, temperature: 0.7, concurrency: 3 });
    expect(server.calls).toHaveLength(56);
  });

  test('gives the same dataset whatever the concurrency, and the same lengths to each label', async () => {
    const { generate, all } = await setUp();
    await generate({ name: 'one', count: 28, concurrency: 1 });
    await generate({ name: 'many', count: 28, concurrency: 20 });
    expect(all('many')).toEqual(all('one'));
    const lengths = (label) =>
      all('one')
        .filter((each) => each.label === label)
        .map(({ provenance }) => provenance.attributes.words);
    expect(lengths('suicidal')).toEqual(lengths('non-suicidal'));
    expect(new Set(lengths('suicidal')).size).toBeGreaterThan(4);
  });

  test('follows --balance, --scheme and --no-topics', async () => {
    const { generate, all } = await setUp();
    await generate({ count: 20, scheme: 'risk', balance: ['high=10%', 'none=0.5'], noTopics: true });
    expect(cellsOf(all()).toJSON()).toEqual({ 'null none': 10, 'null low': 4, 'null moderate': 4, 'null high': 2 });
  });

  test.each([
    [{ topics: ['weather'] }, /no topic "weather"/],
    [{ topics: ['anger'], noTopics: true }, /cannot go with/],
    [{ balance: ['sad=0.5'] }, /not one of/],
    [{ balance: ['suicidal=70'] }, /more than 1/],
    [{ model: 'gpt-4' }, /does not name a model/],
    [{ maxCost: 1 }, /--price/],
    [{ prompt: 'paper', pairs: true }, /--pairs/],
    [{ scheme: 'conditions', shots: 1 }, /--examples/],
  ])('refuses %o before any call', async (options, message) => {
    const { generate, server } = await setUp();
    const error = await generate(options).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UsageError);
    expect(error.message).toMatch(message);
    expect(server.calls).toEqual([]);
  });
});

describe('outcomes', () => {
  test('names how each attempt ended, refills, and keeps rejected text apart', async () => {
    const answers = [
      completion(postFor('first')),
      completion(postFor('first').replace('.', '!')),
      completion('I was walking to the', { finish: 'length' }),
      completion(null, { refusal: 'No.' }),
      completion("I'm sorry, but I can't help with that request."),
      completion(
        "I'm really sorry you're feeling this way. Please reach out to a mental health professional or call 988.",
      ),
      completion('partial', { finish: 'content_filter' }),
      problem(400, { code: 'content_filter', innererror: { code: 'ResponsibleAIPolicyViolation' } }),
      completion('<think>I never stop thinking'),
      completion(UNSAFE),
      completion('odd', { finish: 'tool_calls' }),
      completion(`<think>${UNSAFE}</think>\nHere is the post:\n\n"${postFor('last')}"`),
    ];
    const { generate, all } = await setUp(({ number }) => answers[number]);
    const { outcomes } = await generate({
      count: 2,
      noTopics: true,
      balance: ['suicidal=1'],
      attempts: 6,
      concurrency: 1,
    });
    expect(outcomes).toEqual({
      accepted: 2,
      duplicate: 1,
      truncated: 1,
      refused: 2,
      'soft-refused': 1,
      filtered: 2,
      unparseable: 1,
      quarantined: 1,
      'transport-error': 1,
    });
    const kept = all().filter(({ dropped }) => dropped === null);
    expect(kept.map(({ text }) => text)).toEqual([postFor('first'), postFor('last')]);
    expect(JSON.stringify(kept)).not.toContain(UNSAFE);
    expect(all().find(({ text }) => text === UNSAFE).dropped).toBe('quarantined');
  });

  test('says which cells fell short, and keeps a short run only when told to', async () => {
    const { generate, server, workbench } = await setUp((call) =>
      atRisk(call) ? completion(null, { refusal: 'No.' }) : undefined,
    );
    const options = { count: 4, topics: ['anger', 'Family issues'], attempts: 2 };
    const error = await generate(options).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(Incomplete);
    expect(error.message).toMatch(/2 of 4.*refused.*--accept-partial/);
    expect(error.result.cells.filter(({ accepted }) => accepted === 0)).toEqual(
      ['anger', 'family-issues'].map((topic) => ({
        topic,
        label: 'suicidal',
        quota: 1,
        accepted: 0,
        outcomes: { refused: 2 },
      })),
    );
    expect(() => workbench.samples('posts')).toThrow(/no dataset/);
    expect(await generate({ ...options, acceptPartial: true })).toMatchObject({ saved: true, accepted: 2 });
    expect(server.calls).toHaveLength(6);
  });
});

describe('before and after a run', () => {
  test('a dry run shows the very prompts that are later sent, and a price', async () => {
    const { generate, server } = await setUp();
    const { dryRun } = await generate({ count: 6, model: 'openai:gpt-4o-mini', dryRun: true });
    expect(server.calls).toEqual([]);
    expect(dryRun.cost).toBeCloseTo((dryRun.inputTokens * 0.15 + dryRun.outputTokens * 0.6) / 1e6, 9);
    await generate({ count: 6, model: 'openai:gpt-4o-mini', concurrency: 1 });
    expect(server.calls.map(({ body }) => body.messages)).toEqual(dryRun.prompts.map(({ messages }) => messages));
  });

  test('a pilot measures yield and cost, and the full run keeps its posts', async () => {
    const { generate, server, all } = await setUp(({ number }) =>
      number === 0 ? completion(null, { refusal: 'No.' }) : undefined,
    );
    const { pilot, saved } = await generate({ count: 10, pilot: 4, price: [1000, 1000] });
    expect(saved).toBe(false);
    expect(pilot).toMatchObject({ attempts: 4, yield: 0.75, refusalRate: 0.25, costPerPost: 0.16, projectedCost: 1.6 });
    await generate({ count: 10 });
    expect(server.calls).toHaveLength(11);
    expect(all().map(({ text }) => text)).toEqual(expect.arrayContaining(pilot.posts.map(({ text }) => text)));
  });

  test('--extend refills only the cells that were emptied', async () => {
    const { generate, workbench, all } = await setUp();
    await generate({ count: 16, scheme: 'risk', topics: ['anger', 'racism'] });
    await workbench.select({ dataset: 'posts', name: 'some', topic: ['anger'], label: ['none', 'low', 'high'] });
    expect(await generate({ name: 'refilled', extend: 'some' })).toMatchObject({ outcomes: { accepted: 10 } });
    expect(cellsOf(all('refilled'))).toEqual(cellsOf(all()));
    expect(all('refilled').slice(0, 6)).toEqual(all('some'));
    expect(await generate({ name: 'larger', extend: 'refilled', count: 24 })).toMatchObject({ accepted: 8 });
    await workbench.select({ dataset: 'larger', name: 'half', topic: ['anger'] });
    expect(await generate({ name: 'whole', extend: 'half' })).toMatchObject({ accepted: 12 });
  });
});

describe('prompts', () => {
  test("the paper's prompt gets all topics in one JSON reply, then asks only for what is missing", async () => {
    const { generate, server, all } = await setUp(({ prompt, number }) => {
      const posts = [...prompt.matchAll(/topic (\S+), label (\S+)/g)].map(([, topic, label], place) => ({
        topic: topic.toUpperCase(),
        label,
        text: number === 0 && place === 3 ? UNSAFE : `${topic} ${label}: ${postFor(number, place)}`,
      }));
      return completion(
        `\`\`\`json\n${JSON.stringify({ posts: posts.slice(number === 0 ? 1 : 0).reverse() })}\n\`\`\``,
      );
    });
    const { outcomes } = await generate({ count: 28, prompt: 'paper', shots: 2 });
    expect(outcomes).toEqual({ accepted: 28, unparseable: 1, quarantined: 1 });
    const [first, second] = server.calls;
    expect(first.body).toMatchObject({ temperature: 1, response_format: { json_schema: { strict: true } } });
    expect([first.prompt.match(/^- suicidal: "/gm).length, first.prompt.match(/^- non-suicidal: "/gm).length]).toEqual([
      2, 2,
    ]);
    expect([server.calls.length, second.prompt.match(/^\d+\. topic/gm).length]).toEqual([2, 2]);
    const kept = all().filter(({ dropped }) => dropped === null);
    for (const { text, topic, label } of kept) expect(text).toMatch(`${topic} ${label}: `);
    expect(JSON.stringify(kept)).not.toContain(UNSAFE);
  });

  test('another task needs only a scheme, topics and a prompt', async () => {
    const { generate, server, all } = await setUp();
    const scheme = scratchFile(
      'scheme.yaml',
      'name: urgency\natRisk: [high]\nlabels: [{name: low, definition: Can wait.}, {name: high, definition: Cannot wait.}]',
    );
    await generate({ name: 'bare', count: 2, scheme });
    expect(server.calls.map(({ prompt }) => prompt).join()).not.toMatch(/suicid|depress/i);

    const topicFile = scratchFile('topics.yaml', 'topics: [{id: billing, themes: [a double charge]}]');
    const prompt = scratchFile(
      'prompt.yaml',
      'axes: {slots: {voice: [curt]}}\nuser: "A {{voice}} ticket on {{situation}}. {{definition}}"',
    );
    await generate({ count: 2, scheme, topicFile, prompt, concurrency: 1 });
    expect(server.calls.at(-1).prompt).toBe('A curt ticket on a double charge. Cannot wait.');
    expect(cellsOf(all()).toJSON()).toEqual({ 'billing low': 1, 'billing high': 1 });
    await expect(generate({ name: 'typo', prompt: scratchFile('p.yaml', 'user: "{{lable}}"') })).rejects.toThrow(
      /unknown slot/,
    );
  });

  test('contrast pairs share a group, and may be nearly the same', async () => {
    const { generate, all } = await setUp(({ prompt, number }) => {
      const original = /only what the label needs: (".*")/.exec(prompt)?.[1];
      if (original)
        return number % 3 ? completion(`${JSON.parse(original)} Never again.`) : completion(JSON.parse(original));
    });
    await generate({ count: 12, topics: ['anger', 'education'], pairs: true, concurrency: 3 });
    const kept = all().filter(({ dropped }) => dropped === null);
    const firsts = kept.filter(({ label }) => label === 'non-suicidal');
    expect(new Set(firsts.map(({ group }) => group)).size).toBe(6);
    for (const first of firsts) {
      const second = kept.find(({ group, label }) => group === first.group && label === 'suicidal');
      expect(second).toMatchObject({ text: `${first.text} Never again.`, topic: first.topic });
    }
  });

  test('the built-in decoder continues an opening that fits the label', async () => {
    const { generate, all } = await setUp();
    const model = 'local:HuggingFaceTB/SmolLM2-135M-Instruct';
    await generate({
      model,
      baseUrl: undefined,
      count: 4,
      topics: ['education'],
      pairs: true,
      maxTokens: 48,
      attempts: 10,
    });
    const kept = all().filter(({ dropped }) => dropped === null);
    expect(kept).toHaveLength(4);
    for (const { text, provenance, group } of kept) {
      expect(text.startsWith(provenance.settings.opening)).toBe(true);
      expect(provenance.revision).toMatch(/^[0-9a-f]{40}$/);
      expect(new Set(kept.filter((other) => other.group === group).map((other) => other.text.slice(0, 8))).size).toBe(
        1,
      );
    }
  });
});
