import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { codeOf, Failure } from '../../base/errors.js';
import { packagePath } from '../../base/paths.js';
import type { Readers } from './binary-readers.js';
import { LARGEST_UNPACKED_MEGABYTES } from './limits.js';

const KINDS = {
  parquet: {
    name: 'Parquet',
    ifBroken: 'it may be damaged or cut short. Save it again',
    ifLarge: 'Save it with smaller row groups or fewer columns',
    longestWaitMs: 60_000,
  },
  xlsx: {
    name: 'an Excel workbook',
    ifBroken: 'it may be damaged, locked with a password or of an older kind. Save it again as .xlsx or CSV',
    ifLarge: 'Delete stray cells far from the table, or save it as CSV',
    longestWaitMs: 600_000,
  },
};

type Piece<Format extends keyof Readers> =
  ReturnType<Readers[Format]> extends AsyncIterable<infer Value> ? Value : never;

/** A small compressed file can unpack to any size, and a damaged one can stall its decoder. A thread bounds both. */
export async function* readInThread<Format extends keyof Readers>(
  format: Format,
  path: string,
): AsyncGenerator<Piece<Format>> {
  const { name, ifBroken, ifLarge, longestWaitMs } = KINDS[format];
  const worker = new Worker(packagePath('dist/corpus/formats/binary-readers.js'), {
    workerData: { format, path },
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: LARGEST_UNPACKED_MEGABYTES },
  });
  const crashed = new AbortController();
  worker.on('error', (error) => crashed.abort(error));
  try {
    while (true) {
      worker.postMessage('next');
      const stall = setTimeout(() => crashed.abort(new Error('The decoder has stalled.')), longestWaitMs);
      const [next] = await once(worker, 'message', { signal: crashed.signal }).finally(() => clearTimeout(stall));
      if (next.done) return;
      yield next.value;
    }
  } catch {
    const cause: unknown = crashed.signal.reason;
    const tooLarge = `it unpacks to more than the limit of ${LARGEST_UNPACKED_MEGABYTES} MB. ${ifLarge}`;
    const problem = codeOf(cause) === 'ERR_WORKER_OUT_OF_MEMORY' ? tooLarge : ifBroken;
    throw new Failure(`Cannot read ${path} as ${name}: ${problem}.`, { cause });
  } finally {
    await worker.terminate();
  }
}
