import { expect, test } from 'vitest';
import { startCommand } from '../support/command.js';
import { completion, modelServer, postFor, problem } from '../support/model-server.js';
import { scratchWorkspace } from '../support/workspace.js';

/** OpenAI's Files and Batch APIs. `resultOf` gives a request's line, and `intercept` sees each call once it has had its effect. */
async function batchServer({ resultOf = () => undefined, intercept = () => undefined } = {}) {
  const files = new Map();
  const batches = [];
  const store = (lines) => {
    const id = `file-${batches.length}-${files.size}`;
    files.set(id, lines);
    return id;
  };
  const finish = (requests) => {
    const lines = requests.toReversed().map(({ custom_id, body }) => {
      const { status = 200, json } = resultOf(custom_id) ?? completion(postFor(body.seed));
      return { custom_id, response: json ? { status_code: status, body: json } : null };
    });
    const succeeded = ({ response }) => response?.status_code === 200;
    return {
      output_file_id: store(lines.filter(succeeded)),
      error_file_id: store(lines.filter((line) => !succeeded(line))),
    };
  };
  const answer = ({ method, path, raw, body }) => {
    const [, , collection, id] = path.split(/[/?]/);
    if (collection === 'files') {
      if (method === 'POST') return { json: { id: store(raw.match(/^\{.*\}$/gm).map((line) => JSON.parse(line))) } };
      if (method === 'DELETE') return { json: { deleted: files.delete(id) } };
      return {
        raw: files
          .get(id)
          .map((line) => `${JSON.stringify(line)}\n`)
          .join(''),
      };
    }
    if (method === 'POST') {
      const requests = files.get(body.input_file_id);
      batches.push({ id: `batch-${batches.length}`, ...body, size: requests.length, polls: 0, ...finish(requests) });
      return { json: batches.at(-1) };
    }
    const batch = batches.find((each) => each.id === id);
    return { json: batch ? { ...batch, status: batch.polls++ ? 'completed' : 'in_progress' } : { data: batches } };
  };
  const server = await modelServer((call) => {
    const usual = answer(call);
    return intercept(call) ?? usual;
  });
  return { ...server, files, batches };
}

test('joins unordered results, refills in a second batch, pays half, and leaves no file behind', async () => {
  const odd = { '0.0': problem(400, { code: 'content_filter' }), '2.0': { expired: true } };
  const server = await batchServer({ resultOf: (key) => odd[key] });
  const { workbench } = scratchWorkspace();
  const result = await workbench.generate({
    name: 'posts',
    count: 10,
    ...server.openai,
    batch: true,
    price: [0, 50_000],
  });
  expect(result).toMatchObject({ outcomes: { accepted: 10, filtered: 1, 'transport-error': 1 }, cost: 5 });
  expect(server.batches.map(({ size }) => size)).toEqual([10, 2]);
  for (const { text, provenance } of workbench.samples('posts')) expect(text).toBe(postFor(provenance.settings.seed));
  expect(server.files.size).toBe(0);
});

test.each([
  ['as the batch is made', ({ method, path }) => method === 'POST' && path === '/v1/batches'],
  ['while it waits', ({ path }) => path === '/v1/batches/batch-0'],
])('killed %s, it collects the batch and does not pay again', async (_, isTheMoment) => {
  let running;
  const intercept = (call) => (isTheMoment(call) && running?.child.kill('SIGKILL') ? 'hang' : undefined);
  const server = await batchServer({ intercept });
  const { workbench, folder } = scratchWorkspace();
  const cap = ['--max-tokens', '20', '--price', '0,50000', '--max-cost', '3'];
  running = startCommand(folder, ['generate', '--name', 'posts', '--count', '6', '--batch', ...cap, ...server.flags]);
  expect((await running.finished).status).toBeNull();
  running = undefined;
  const options = { name: 'posts', count: 6, ...server.openai, maxTokens: 20, price: [0, 50_000], maxCost: 3 };
  await expect(workbench.generate(options)).rejects.toThrow('Add --batch');
  expect(await workbench.generate({ ...options, batch: true })).toMatchObject({ accepted: 6, cost: 3 });
  expect(server.batches).toHaveLength(1);
});

test('a batch in which nothing worked stops the run', async () => {
  const server = await batchServer({ resultOf: () => problem(404, { code: 'model_not_found' }) });
  const generating = scratchWorkspace().workbench.generate({ name: 'posts', count: 2, ...server.openai, batch: true });
  await expect(generating).rejects.toThrow(/gave no replies.*Check --model/);
  expect(server.batches).toHaveLength(1);
});
