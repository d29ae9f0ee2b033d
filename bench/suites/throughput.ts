import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { packagePath } from '#dist/base/paths.js';
import { type ChatServer, chatServer, replyBodies, SERVED_MODEL } from '../chat-server.js';
import { runUnderstudy, timed } from '../measure.js';
import type { BenchContext, Figure } from '../suite.js';

const AT_ONCE = 256;
/** About 20,000, in whole rounds, since a last round that is not full could never reach the ideal rate. */
const REQUESTS = 80 * AT_ONCE;
const SLOW_REPLY_MS = 200;

export default async function* throughput({ scratch }: BenchContext): AsyncIterable<Figure> {
  const bodies = replyBodies(REQUESTS + 4 * AT_ONCE);
  const generate = async (name: string, server: ChatServer): Promise<number> => {
    const model = ['--model', `openai:${SERVED_MODEL}`, '--base-url', server.url, '--concurrency', String(AT_ONCE)];
    const words = ['generate', '--name', name, '--count', String(REQUESTS), ...model];
    return (await runUnderstudy(join(scratch, name), ...words).finally(server.close)).seconds;
  };

  // This goes first, so that the slow server's own code is warm, as a real one's would be.
  const instant = await chatServer(bodies, 0);
  const ours = REQUESTS / (await generate('instant', instant));
  yield { measure: 'Posts a second with instant replies', value: ours, detail: `${REQUESTS} posts, whole process` };

  const slow = await chatServer(bodies, SLOW_REPLY_MS);
  await generate('slow', slow);
  const ideal = (AT_ONCE * 1000) / SLOW_REPLY_MS;
  yield {
    measure: `Share of the ideal rate, ${SLOW_REPLY_MS} ms replies, ${AT_ONCE} at once`,
    value: slow.rate() / ideal,
    detail: `${Math.round(slow.rate())} of ${ideal} replies/s from the first request to the last reply, and ${Math.round(slow.steadyRate())} once steady`,
    atLeast: 0.95,
  };

  const python = process.env.BENCH_CURATOR_PYTHON;
  if (!python) throw new Error('Set BENCH_CURATOR_PYTHON to a Python that has bespokelabs-curator.');
  const server = await chatServer(bodies, 0);
  const job = {
    url: server.url,
    model: SERVED_MODEL,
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
