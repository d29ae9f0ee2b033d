import { describe, expect, test } from 'vitest';
import { completion, modelServer, postFor, problem } from '../support/model-server.js';
import { scratchWorkspace } from '../support/workspace.js';

const REAL = [
  { text: `marker-one ${postFor(1)}\n\nWrite one post with the label {{label}}.`, label: 'non-suicidal' },
  { text: `marker-two ${postFor(2)}`, label: 'suicidal' },
];
const FEW_SHOT = { name: 'posts', count: 2, examples: 'real', shots: 1 };

async function setUp(script = undefined, rows = REAL) {
  const server = await modelServer(script);
  const scratch = scratchWorkspace();
  await scratch.addDataset('real', rows);
  return { ...scratch, server };
}

describe('real examples', () => {
  test('are quoted as text, become ancestors, and may not be copied', async () => {
    const { workbench, server } = await setUp(({ number }) => (number === 0 ? completion(REAL[1].text) : undefined));
    const { outcomes } = await workbench.generate({ ...FEW_SHOT, ...server.openai });
    expect(outcomes).toEqual({ accepted: 2, duplicate: 1 });
    expect(server.calls[0].prompt).toMatch(/^- non-suicidal: "marker-one .* \{\{label\}\}\."$/m);
    const ids = [...workbench.samples('real')].map(({ id }) => id);
    for (const { realAncestors } of workbench.samples('posts')) expect(realAncestors).toEqual(ids);
  });

  test.each([
    ['a hosted model behind a local relay', 'openai', 'openai:gpt-4o-mini'],
    ["Ollama's cloud", 'ollama', 'ollama:big:120b-CLOUD'],
    ["Ollama's cloud through its OpenAI API", 'openai', 'openai:big:cloud'],
    ['a cloud model under an ordinary name', 'ollama', 'ollama:small'],
  ])('go to %s only when allowed', async (_, kind, model) => {
    const { workbench, server } = await setUp(({ path }) =>
      path === '/api/show' ? { json: { remote_host: 'elsewhere' } } : undefined,
    );
    const remote = { ...server[kind], model };
    await expect(workbench.generate({ ...FEW_SHOT, ...remote })).rejects.toThrow('--allow-remote real');
    await expect(workbench.relabel({ dataset: 'real', name: 'judged', ...remote })).rejects.toThrow(
      '--allow-remote real',
    );
    expect(server.chats()).toEqual([]);

    await workbench.generate({ ...FEW_SHOT, ...remote, allowRemote: ['real'] });
    const derived = { ...FEW_SHOT, ...remote, name: 'more', examples: 'posts', allowRemote: ['real'] };
    await expect(workbench.generate(derived)).rejects.toThrow('--allow-remote posts');
  });

  test('stay out of an error, even when the server repeats them', async () => {
    const { workbench, server } = await setUp(() => problem(400, { message: `Bad input: ${REAL[1].text}` }));
    const error = await workbench.generate({ ...FEW_SHOT, ...server.openai }).catch((thrown) => thrown);
    expect(error.message).toMatch('HTTP 400');
    expect(error.message).not.toMatch('marker');
  });
});

describe('unlabelled posts', () => {
  const dark = (index) => ({ text: `I want to die and I keep thinking about ending my life, day ${index}` });
  const light = (index) => ({ text: `lol guys my cat just knocked over plant number ${index} haha` });
  const rows = Array.from({ length: 14 }, (_, index) => [dark(index), light(index)]).flat();

  test('are retrieved to suit the stance', async () => {
    const { workbench, server } = await setUp(undefined, rows);
    await workbench.generate({ name: 'posts', count: 28, examples: 'real', ...server.openai });
    const prompts = (stance) =>
      [...workbench.samples('posts')]
        .filter(({ provenance }) => provenance.attributes.stance === stance)
        .map(({ provenance }) => provenance.prompt[1].content)
        .join();
    expect(prompts('ideation')).toMatch(/^- "I want to die/m);
    expect(prompts('ideation')).not.toMatch('my cat');
    expect(prompts('chatter')).toMatch(/^- "lol guys/m);
  });

  test('set lengths and the kind of negatives through --match, and none of their text is sent', async () => {
    const { workbench, server } = await setUp(undefined, rows);
    const attributesOf = async (name, match) => {
      await workbench.generate({ name, count: 56, match, ...server.openai, model: 'openai:gpt-4o-mini' });
      return [...workbench.samples(name)].map(({ provenance }) => provenance.attributes);
    };
    const [usual, matched] = [await attributesOf('usual'), await attributesOf('matched', 'real')];
    expect(new Set(matched.map(({ words }) => words))).toEqual(new Set([11, 14]));
    const serious = (all) => all.filter(({ stance }) => ['low-mood', 'worry', 'support'].includes(stance)).length;
    expect(serious(matched)).toBeLessThan(serious(usual));
    expect(server.calls.map(({ prompt }) => prompt).join()).not.toMatch('plant number');
  });
});
