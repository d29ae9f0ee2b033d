import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { range } from '#dist/base/collections.js';
import { Random } from '#dist/base/random.js';
import { bundledDataset } from '#dist/corpus/bundled.js';

export const SERVED_MODEL = 'gpt-4';
const WORDS_A_POST = 40;
const BACKLOG = 1024;

export interface ChatServer {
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
export function replyBodies(count: number): string[] {
  const words = bundledDataset('starter').members.flatMap(({ text }) => text.split(/\s+/));
  const random = new Random('throughput');
  return range(count).map((index) => {
    const content = `${range(WORDS_A_POST)
      .map(() => random.pick(words))
      .join(' ')}.`;
    const choices = [{ index: 0, finish_reason: 'stop', message: { role: 'assistant', content } }];
    const usage = { prompt_tokens: 300, completion_tokens: 50, total_tokens: 350 };
    return JSON.stringify({
      id: `chat-${index}`,
      object: 'chat.completion',
      created: 0,
      model: SERVED_MODEL,
      choices,
      usage,
    });
  });
}

/** A loopback server that answers as OpenAI does, with each body in turn. */
export async function chatServer(bodies: readonly string[], delayMs: number): Promise<ChatServer> {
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
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog: BACKLOG }), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    rate: () => (1000 * repliedAt.length) / (repliedAt.at(-1)! - tally.first),
    steadyRate(): number {
      const quarter = Math.floor(repliedAt.length / 4);
      return (1000 * 2 * quarter) / (repliedAt[3 * quarter]! - repliedAt[quarter]!);
    },
    messages: () => JSON.parse(tally.firstRequest).messages,
    close: () => server.close().closeAllConnections(),
  };
}
