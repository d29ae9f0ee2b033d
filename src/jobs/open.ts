import { availableParallelism } from 'node:os';
import type { Work } from '../base/work.js';
import type { Jobs } from './job.js';
import { threadJobs } from './threads.js';

export interface JobSettings {
  /** A Redis URL. Without one, jobs run in this process. */
  readonly queue?: string;
  /** By default, one for each core. */
  readonly threads?: number;
}

/** Gives `use` somewhere to run jobs of one kind, and cleans up afterwards. */
export async function withJobs<Input, Output, Result>(
  kind: string,
  shared: unknown,
  { queue, threads = availableParallelism() }: JobSettings,
  work: Work,
  use: (jobs: Jobs<Input, Output>) => Promise<Result>,
): Promise<Result> {
  const jobs = queue
    ? await (await import('./queue.js')).queueJobs<Input, Output>(kind, shared, queue, work)
    : threadJobs<Input, Output>(kind, shared, threads, work.signal);
  try {
    return await use(jobs);
  } finally {
    await jobs.close();
  }
}
