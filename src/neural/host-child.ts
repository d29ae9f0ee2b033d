// The child's side of host.ts: runs the exported functions of the module named on its command line.
import { pathToFileURL } from 'node:url';
import type { Work } from '../base/work.js';
import type { FromChild, ToChild } from './host-messages.js';

const service = import(pathToFileURL(process.argv[2]!).href);
const running = new Map<number, AbortController>();

function send(message: FromChild): void {
  // A failed send means that the parent has gone, and `disconnect` follows.
  process.send!(message, () => {});
}

async function run(id: number, name: string, input: unknown): Promise<void> {
  const controller = new AbortController();
  const work: Work = { signal: controller.signal, emit: (event) => send({ id, type: 'event', event }) };
  running.set(id, controller);
  try {
    const result = await (await service)[name](input, work);
    for await (const value of result?.[Symbol.asyncIterator] ? result : [result]) {
      work.signal.throwIfAborted();
      send({ id, type: 'value', value });
    }
    send({ id, type: 'end' });
  } catch (thrown) {
    const error: NodeJS.ErrnoException = thrown instanceof Error ? thrown : new Error(String(thrown));
    const { name, message, stack, code, path } = error;
    send({ id, type: 'error', name, message, details: { stack, ...(code && { code, path }) } });
  } finally {
    running.delete(id);
  }
}

process.on('message', (message: ToChild) => {
  if (message.type === 'call') void run(message.id, message.name, message.input);
  else running.get(message.id)?.abort();
});
// Ctrl-C reaches the whole process group, but stopping is the parent's decision.
process.on('SIGINT', () => {});
// There is nothing to save, and an orderly exit would spend time freeing gigabytes.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
