import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { range } from '#dist/base/collections.js';
import { packagePath } from '#dist/base/paths.js';
import { Random } from '#dist/base/random.js';
import { bundledDataset } from '#dist/corpus/bundled.js';
import { runUnderstudy, timed } from '../measure.js';
import type { BenchContext, Figure } from '../suite.js';

const AT_ONCE = 256;
/** About 20,000, in whole rounds, since a last round that is not full could never reach the ideal rate. */
const REQUESTS = 80 * AT_ONCE;
const SLOW_REPLY_MS = 200;
const WORDS_A_POST = 40;
const MODEL = 'gpt-4';

interface ChatServer {
  readonly url: string;
  /** Replies a second, from the first request's arrival to the last reply. */
  rate(): number;
  /** The same over the middle half of the replies, without the start-up and the last refills. */
  steadyRate(): number;
  /** The messages of the first request. */
  messages(): unknown;
  close(): void;
}

/** Posts that all differ, with the words of the starter corpus at their own frequencies. */
function replyBodies(): string[] {
  const words = bundledDataset('starter').members.flatMap(({ text }) => text.split(/\s+/));
  const random = new Random('throughput');
  return range(REQUESTS + 4 * AT_ONCE).map((index) => {
    const content = `${range(WORDS_A_POST)
      .map(() => random.pick(words))
      .join(' ')}.`;
    const choices = [{ index: 0, finish_reason: 'stop', message: { role: 'assistant', content } }];
    const usage = { prompt_tokens: 300, completion_tokens: 50, total_tokens: 350 };
    return JSON.stringify({ id: `chat-${index}`, object: 'chat.completion', created: 0, model: MODEL, choices, usage });
  });
}

async function chatServer(bodies: readonly string[], delayMs: number): Promise<ChatServer> {
  const tally = { first: 0, firstRequest: '' };
  const repliedAt: number[] = [];
  const server = createServer((request, response) => {
    const reply = (): void => {
      response.writeHead(200, { 'content-type': 'application/json' }).end(bodies[repliedAt.length % bodies.length]);
      repliedAt.push(performance.now());
    };
    if (tally.first === 0) request.on('data', (chunk) => (tally.firstRequest += chunk));
    tally.first ||= performance.now();
    request.resume().on('end', delayMs > 0 ? () => setTimeout(reply, delayMs) : reply);
  });
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 4 * AT_ONCE }), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    rate: () => (1000 * repliedAt.length) / (repliedAt.at(-1)! - tally.first),
    steadyRate: () => (1000 * REQUESTS) / 2 / (repliedAt[(3 * REQUESTS) / 4]! - repliedAt[REQUESTS / 4]!),
    messages: () => JSON.parse(tally.firstRequest).messages,
    close: () => server.close().closeAllConnections(),
  };
}

export default async function* throughput({ scratch }: BenchContext): AsyncIterable<Figure> {
  const bodies = replyBodies();
  const generate = async (name: string, server: ChatServer): Promise<number> => {
    const model = ['--model', `openai:${MODEL}`, '--base-url', server.url, '--concurrency', String(AT_ONCE)];
    const words = ['generate', '--name', name, '--count', String(REQUESTS), ...model];
    return (await runUnderstudy(join(scratch, name), ...words).finally(server.close)).seconds;
  };

  const slow = await chatServer(bodies, SLOW_REPLY_MS);
  await generate('slow', slow);
  const ideal = (AT_ONCE * 1000) / SLOW_REPLY_MS;
  yield {
    measure: `Share of the ideal rate, ${SLOW_REPLY_MS} ms replies, ${AT_ONCE} at once`,
    value: slow.rate() / ideal,
    detail: `${Math.round(slow.rate())} of ${ideal} replies/s from the first request to the last reply, and ${Math.round(slow.steadyRate())} once steady`,
    atLeast: 0.95,
  };

  const instant = await chatServer(bodies, 0);
  const ours = REQUESTS / (await generate('instant', instant));
  yield { measure: 'Posts a second with instant replies', value: ours, detail: `${REQUESTS} posts, whole process` };

  const python = process.env.BENCH_CURATOR_PYTHON;
  if (!python) throw new Error('Set BENCH_CURATOR_PYTHON to a Python that has bespokelabs-curator.');
  const server = await chatServer(bodies, 0);
  const job = {
    url: server.url,
    model: MODEL,
    requests: REQUESTS,
    atOnce: AT_ONCE,
    messages: instant.messages(),
    scratch,
  };
  const words = [packagePath('bench/peers/curator_generate.py'), JSON.stringify(job)];
  const peer = await timed(() => promisify(execFile)(python, words, { maxBuffer: Infinity }).finally(server.close));
  const result: { version: string; rows: number } = JSON.parse(peer.result.stdout.trim().split('\n').at(-1)!);
  const theirs = result.rows / peer.seconds;
  yield {
    measure: 'Speed against Curator, instant replies',
    value: ours / theirs,
    detail: `${Math.round(ours)} against Curator ${result.version}'s ${Math.round(theirs)} posts/s, whole process`,
    atLeast: 2,
  };
}
