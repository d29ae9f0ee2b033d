import { availableParallelism } from 'node:os';
import { memoryBytes } from '../../base/memory.js';
import { packagePath } from '../../base/paths.js';
import type { Work } from '../../base/work.js';
import { Host } from '../host.js';

export type EncoderHost = Host<typeof import('./service.js')>;

const BYTES_PER_PROCESS = 2 ** 31;
const MOST_PROCESSES = 16;
/** Under a second of work, so that progress moves and the processes finish together. */
const CHARACTERS_PER_SLICE = 30_000;
/** What a text costs beyond its characters. */
const CHARACTERS_PER_TEXT = 10;

/** One single-threaded process a core is faster than threads that share each small product. They start when needed. */
const hosts: readonly EncoderHost[] = Array.from(
  {
    length: Math.max(
      1,
      Math.min(availableParallelism(), MOST_PROCESSES, Math.floor(memoryBytes() / BYTES_PER_PROCESS)),
    ),
  },
  () => new Host(packagePath('dist/neural/encoder/service.js')),
);

export interface PoolTask<Item, Result> {
  /** The name of its progress, shown only when there is more than one slice. */
  readonly task: string;
  readonly mostProcesses?: number;
  textOf(item: Item): string;
  run(host: EncoderHost, slice: readonly Item[]): Promise<readonly Result[]>;
}

/** Shares items among the encoder's processes, and gives their results in order. */
export async function acrossCores<Item, Result>(
  items: readonly Item[],
  { task, mostProcesses, textOf, run }: PoolTask<Item, Result>,
  work: Work,
): Promise<Result[]> {
  const results = new Array<Result>(items.length);
  let next = 0;
  let done = 0;

  async function serve(host: EncoderHost): Promise<void> {
    while (next < items.length) {
      const start = next;
      for (let size = 0; next < items.length && size < CHARACTERS_PER_SLICE; next++) {
        size += textOf(items[next]!).length + CHARACTERS_PER_TEXT;
      }
      const slice = items.slice(start, next);
      for (const [offset, result] of (await run(host, slice)).entries()) results[start + offset] = result;
      done += slice.length;
      if (slice.length < items.length) work.emit({ type: 'progress', task, done, total: items.length, unit: 'texts' });
    }
  }

  try {
    await Promise.all(hosts.slice(0, mostProcesses).map(serve));
  } finally {
    next = items.length;
  }
  return results;
}
