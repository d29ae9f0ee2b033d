import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { Random } from '../../src/base/random.js';

const WORDS = `garden window river morning bicycle letter kitchen music winter coffee station yellow market pencil
  evening forest sister ticket bread cloud table street summer paper lamp friend orange shoe harbour song`.split(/\s+/);

/** A harmless post that is unlike every other. */
export function postFor(...stream) {
  const random = new Random(...stream);
  return `I saw the ${Array.from({ length: 14 }, () => random.pick(WORDS)).join(' ')}.`;
}

export function completion(content, { finish = 'stop', refusal = null, usage = [100, 20] } = {}) {
  return {
    json: {
      choices: [{ finish_reason: finish, message: { role: 'assistant', content, refusal } }],
      usage: usage ? { prompt_tokens: usage[0], completion_tokens: usage[1] } : undefined,
    },
  };
}

export function ollamaChat(content, fields = {}) {
  const message = { role: 'assistant', content };
  return { json: { message, done: true, done_reason: 'stop', prompt_eval_count: 100, eval_count: 20, ...fields } };
}

export function problem(status, error, headers = {}) {
  return { status, headers, json: { error } };
}

/** What a working server says, in OpenAI's or Ollama's API. */
export function usualAnswer({ path, body }) {
  if (path.endsWith('/chat/completions')) return completion(postFor(body.seed));
  if (path === '/api/chat') return ollamaChat(postFor(body.options.seed));
  if (path === '/api/show') return { json: { capabilities: ['completion'] } };
  if (path === '/api/tags') return { json: { models: [{ name: 'small:latest', digest: 'abc123' }] } };
  if (path.endsWith('/models')) return { json: { data: [{ id: 'small' }, { id: 'large' }] } };
  return problem(404, { message: 'no such path' });
}

/**
 * A scripted model server on a loopback port, for one test. `script(call)` gives `{ status, headers, json | raw }`,
 * 'drop', 'cut', 'hang', or nothing for the usual answer.
 */
export async function modelServer(script = () => undefined) {
  const calls = [];
  const load = { now: 0, most: 0 };
  const server = createServer(async (request, response) => {
    const raw = await text(request).catch(() => undefined);
    if (raw === undefined) return;
    const { method, headers, url: path } = request;
    const body = raw && headers['content-type']?.includes('json') ? JSON.parse(raw) : undefined;
    const prompt = body?.messages?.map(({ content }) => content).join('\n');
    const call = { number: calls.length, at: performance.now(), method, path, headers, raw, body, prompt };
    calls.push(call);
    load.most = Math.max(load.most, ++load.now);
    const answer = (await script(call)) ?? usualAnswer(call);
    load.now--;
    if (answer === 'hang') return;
    if (answer === 'drop') return request.socket.destroy();
    if (answer === 'cut') {
      response.writeHead(200, { 'content-type': 'application/json', 'content-length': 500 });
      return response.write('{"choices": [', () => request.socket.destroy());
    }
    response.writeHead(answer.status ?? 200, { 'content-type': 'application/json', ...answer.headers });
    response.end(answer.raw ?? JSON.stringify(answer.json));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  onTestFinished(stop);
  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    origin,
    calls,
    load,
    stop,
    chats: () => calls.filter(({ prompt }) => prompt !== undefined),
    /** Options for a step. */
    openai: { model: 'openai:small', baseUrl: [`${origin}/v1`] },
    ollama: { model: 'ollama:small', baseUrl: [origin] },
    /** The same as `openai`, for the command line. */
    flags: ['--model', 'openai:small', '--base-url', `${origin}/v1`],
  };
}
