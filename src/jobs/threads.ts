import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import { packagePath } from '../base/paths.js';
import { type Jobs, outputOf } from './job.js';

/** Runs jobs on threads of this process. Typed arrays over a SharedArrayBuffer reach them without a copy. */
export function threadJobs<Input, Output>(
  kind: string,
  shared: unknown,
  threads: number,
  signal: AbortSignal,
): Jobs<Input, Output> {
  const closing = new AbortController();
  const stopped = AbortSignal.any([signal, closing.signal]);
  const limit = pLimit(threads);
  const started: Worker[] = [];
  const idle: Worker[] = [];
  const start = (): Worker => {
    const worker = new Worker(packagePath('dist/jobs/thread-main.js'), { workerData: { kind, shared } });
    started.push(worker);
    return worker;
  };
  return {
    run: (input) =>
      limit(async () => {
        stopped.throwIfAborted();
        const worker = idle.pop() ?? start();
        worker.postMessage(input);
        const [outcome] = await once(worker, 'message', { signal: stopped });
        idle.push(worker);
        return outputOf<Output>(outcome);
      }),
    async close(): Promise<void> {
      closing.abort();
      await Promise.all(started.map((worker) => worker.terminate()));
    },
  };
}
