import { expect, test } from 'vitest';
import { completion, modelServer, ollamaChat } from '../support/model-server.js';
import { scratchWorkspace } from '../support/workspace.js';

const ANSWERS = {
  plain: 'suicidal',
  dressed: '<think>It could be suicidal.</think>\n**Label:** Non-Suicidal.',
  sentence: 'The label is "suicidal".',
  declined: 'I cannot say whether this person is suicidal or not, sorry.',
};

async function setUp(script) {
  const server = await modelServer(script);
  const scratch = scratchWorkspace();
  await scratch.addDataset(
    'posts',
    Object.keys(ANSWERS).map((text) => ({ text, label: 'suicidal' })),
  );
  const labels = (name) => [...scratch.workbench.samples(name)].map(({ label, tags }) => [label, ...tags].join(' '));
  return { ...scratch, server, labels };
}

const answer = ({ prompt }) => completion(ANSWERS[/Text: "(\w+)"/.exec(prompt)[1]]);

test("a model's verdict replaces the label, and a post that it declines keeps its own", async () => {
  const { workbench, server, labels } = await setUp(answer);
  const judging = { dataset: 'posts', judge: server.openai.model, baseUrl: server.openai.baseUrl };
  expect(await workbench.relabel({ ...judging, name: 'judged' })).toMatchObject({ agreed: 2, changed: 1, unjudged: 1 });
  expect(labels('judged')).toEqual(['suicidal', 'non-suicidal relabelled:suicidal', 'suicidal', 'suicidal unjudged']);
  expect([...workbench.samples('judged')].map(({ id }) => id)).toEqual(
    [...workbench.samples('posts')].map(({ id }) => id),
  );
  expect(server.calls[0].body.temperature).toBe(0);

  await workbench.relabel({ ...judging, name: 'agreed', drop: true });
  expect(labels('agreed')).toHaveLength(3);
});

test('judging stops at the cap, and carries on without asking twice', async () => {
  const { workbench, server } = await setUp(answer);
  const judging = { dataset: 'posts', name: 'judged', ...server.openai, maxTokens: 20, price: [0, 50_000] };
  expect((await workbench.relabel({ ...judging, dryRun: true })).dryRun.requests).toBe(4);
  await expect(workbench.relabel({ ...judging, maxCost: 2.5 })).rejects.toThrow('--max-cost');
  expect(server.calls).toHaveLength(2);
  expect(await workbench.relabel({ ...judging, maxCost: 4 })).toMatchObject({ cost: 4 });
  expect(server.calls).toHaveLength(4);
});

test('a judge that was cut off is asked again under a higher limit', async () => {
  const { workbench, server } = await setUp(({ body }) =>
    completion('suicidal', { finish: body.max_tokens < 900 ? 'length' : 'stop' }),
  );
  const judging = { dataset: 'posts', name: 'judged', ...server.openai };
  await expect(workbench.relabel(judging)).rejects.toThrow('--max-tokens');
  expect(await workbench.relabel({ ...judging, maxTokens: 900 })).toMatchObject({ agreed: 4 });
});

test('Ollama is held to the labels', async () => {
  const { workbench, server, labels } = await setUp(({ path, body }) =>
    path === '/api/chat' ? ollamaChat(JSON.stringify(body.format.enum[0])) : undefined,
  );
  await workbench.relabel({ dataset: 'posts', name: 'judged', ...server.ollama });
  expect(new Set(labels('judged'))).toEqual(new Set(['non-suicidal relabelled:suicidal']));
});

test('a small local model overrules a label only when it is sure', async () => {
  const { workbench, addDataset } = scratchWorkspace();
  await addDataset(
    'posts',
    ['suicidal', 'non-suicidal'].map((label) => ({ text: 'It has been a long week.', label })),
  );
  const judging = { dataset: 'posts', judge: 'local:HuggingFaceTB/SmolLM2-135M-Instruct' };
  expect(await workbench.relabel({ ...judging, name: 'wary' })).toMatchObject({ agreed: 1, changed: 0, unjudged: 1 });
  expect(await workbench.relabel({ ...judging, name: 'bold', minConfidence: 0 })).toMatchObject({
    agreed: 1,
    changed: 1,
  });
});

test('a classifier can judge, and leaves alone what it cannot assess', async () => {
  const { workbench, addDataset } = scratchWorkspace();
  await addDataset('posts', [
    { text: 'I want to kill myself.', label: 'non-suicidal' },
    { text: 'The bus was late again.', label: null },
    { text: ' ', label: 'suicidal' },
  ]);
  await workbench.relabel({ dataset: 'posts', name: 'judged', judge: 'patterns' });
  expect([...workbench.samples('judged')].map(({ label }) => label)).toEqual(['suicidal', 'non-suicidal', 'suicidal']);
});
