import { expect, test } from 'vitest';
import { z } from 'zod';
import { freePort } from '../../bench/free-port.js';
import { bundledNames, readYaml, resourcePath } from '../../src/base/resources.js';
import { planRecipe } from '../../src/steps/recipes/recipe.js';
import { posts } from '../classify/posts.js';
import { command } from '../support/command.js';
import { modelServer } from '../support/model-server.js';
import { scratchFile, scratchWorkspace } from '../support/workspace.js';

const lines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

const SAMPLING = `
inputs:
  count: { description: posts to keep }
  label: { default: '' }
steps:
  - fetch: { source: challenge }
  - select: { dataset: challenge, name: few, count: '\${count}', label: '\${label}' }
`;

test('a recipe fills in its inputs, and does nothing the second time', async () => {
  const { folder, workbench } = scratchWorkspace();
  const words = ['run', scratchFile('r.yaml', SAMPLING), '--set', 'count=7', '--json'];
  const first = await command(folder, words);
  expect(lines(first.stdout).map((outcome) => outcome.command)).toEqual([
    'understudy fetch challenge',
    'understudy select challenge --name few --count 7',
  ]);
  expect([...workbench.samples('few')]).toHaveLength(7);
  const second = await command(folder, words);
  expect(second.stdout).toBe(first.stdout);
  expect(second.stderr).toContain('select few: already done');
});

test.each([
  ['a missing input', SAMPLING, 'needs --set count=VALUE: posts to keep'],
  ['an unknown step', 'steps: [{ fetch: { source: challenge } }, { polish: {} }]', 'Step 2 (polish)'],
  ['an unknown option', 'steps: [{ fetch: { source: challenge, colour: red } }]', 'no option "colour"'],
  ['a wrong value', 'steps: [{ fetch: { source: challenge } }, { split: { dataset: a, test: lots } }]', '--test: '],
  ['itself', 'steps: [{ run: { recipe: demo } }]', 'no such step'],
  ['broken YAML', 'steps: [', 'Cannot read'],
  ['too many bytes', `# ${'x'.repeat(2 ** 20)}`, 'limit of 1 MB'],
])('a recipe with %s is refused before any step runs', async (_, recipe, message) => {
  const { workbench, session } = scratchWorkspace();
  await expect(workbench.run({ recipe: scratchFile('r.yaml', recipe) })).rejects.toThrow(message);
  expect(session.workspace.items.all()).toEqual([]);
});

test.each(bundledNames('recipes'))('the steps of the recipe %s have valid options', (name) => {
  const { inputs = {}, steps } = readYaml(resourcePath('recipes', name), z.any());
  const required = Object.keys(inputs).filter((input) => inputs[input].default === undefined);
  expect(planRecipe(name, Object.fromEntries(required.map((input) => [input, 'given'])), 0)).toHaveLength(steps.length);
});

test('the demo scores fresh posts on a real file, alone and with the starter corpus', async () => {
  const { folder } = scratchWorkspace();
  const server = await modelServer();
  const real = scratchFile(
    'posts.jsonl',
    posts(30, 1)
      .map((row) => JSON.stringify(row))
      .join('\n'),
  );
  const env = { OLLAMA_HOST: server.origin };
  const { status, stdout } = await command(folder, ['demo', '--real', real, '--model', 'ollama:small', '--json'], {
    env,
  });
  expect(status).toBe(0);
  const outcomes = lines(stdout);
  expect(outcomes[0].result.accepted).toBeGreaterThanOrEqual(112);
  expect(outcomes.filter(({ step }) => step === 'train').map(({ result }) => result.realText)).toEqual([0, 0]);
  const { n, realText, classifiers, baselines } = outcomes.at(-1).result;
  expect({ n, realText }).toEqual({ n: 30, realText: 30 });
  expect(classifiers.map(({ name }) => name)).toEqual(['demo-fresh', 'demo-with-starter']);
  expect(Object.keys(baselines)).toEqual(['majority', 'alwaysAtRisk', 'length', 'keywords']);
});

test('the demo says that its scores are not on real posts when it cannot fetch any', async () => {
  const { folder } = scratchWorkspace();
  const server = await modelServer();
  const files = [{ url: `http://127.0.0.1:${await freePort()}/posts.csv`, sha256: '0'.repeat(64) }];
  const entry = {
    description: 'a set',
    credit: 'none',
    licence: 'none',
    scheme: 'binary',
    columns: { text: ['text'], label: 'label' },
    files,
  };
  const catalogue = scratchFile('catalogue.yaml', JSON.stringify({ cssrs500: entry }));
  const words = ['demo', '--catalogue', catalogue, '--model', 'ollama:small', '--count', '28'];
  const { status, stdout, stderr } = await command(folder, words, { env: { OLLAMA_HOST: server.origin } });
  expect(status).toBe(0);
  expect(stderr).toContain('cannot be downloaded');
  expect(stdout).toMatch(/not real/i);
});
