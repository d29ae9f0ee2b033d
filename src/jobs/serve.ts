import { once } from 'node:events';
import { deserialize } from 'node:v8';
import { Worker } from 'bullmq';
import { Failure, messageOf } from '../base/errors.js';
import type { Work } from '../base/work.js';
import { attempt, type JobOutcome, type Jobs } from './job.js';
import { connect, pack, QUEUE_NAME, type QueuedJob, unpack } from './redis.js';
import { threadJobs } from './threads.js';

/** How long a killed worker's job waits before another takes it. */
const LOCK_MS = 5000;
const FORGET_IDLE_RUN_MS = 60_000;

interface Run {
  readonly jobs: Promise<Jobs<unknown, unknown>>;
  active: number;
  expiry?: NodeJS.Timeout;
}

/** Takes jobs from the queue until cancelled, and returns how many it did. They run on threads, so locks are renewed on time. */
export async function serveJobs(url: string, threads: number, work: Work): Promise<number> {
  const connection = await connect(url);
  const runs = new Map<string, Run>();
  let done = 0;

  const open = async ({ kind, sharedKey }: QueuedJob): Promise<Jobs<unknown, unknown>> => {
    const shared = await connection.getBuffer(sharedKey);
    if (!shared) throw new Failure('The command that queued this job has ended.');
    return threadJobs(kind, deserialize(shared), threads, new AbortController().signal);
  };
  const forget = async (sharedKey: string): Promise<void> => {
    const run = runs.get(sharedKey);
    runs.delete(sharedKey);
    clearTimeout(run?.expiry);
    await run?.jobs.then((jobs) => jobs.close()).catch(() => {});
  };
  const perform = async (job: QueuedJob): Promise<JobOutcome<unknown>> => {
    const run = runs.get(job.sharedKey) ?? { jobs: open(job), active: 0 };
    runs.set(job.sharedKey, run);
    clearTimeout(run.expiry);
    run.active++;
    const outcome = await attempt(
      run.jobs.then((jobs) => jobs.run),
      unpack(job.input),
    );
    if (--run.active === 0) run.expiry = setTimeout(forget, FORGET_IDLE_RUN_MS, job.sharedKey);
    work.emit({ type: 'progress', task: 'Working', done: ++done, unit: 'jobs' });
    return outcome;
  };

  const worker = new Worker<QueuedJob, string>(QUEUE_NAME, async ({ data }) => pack(await perform(data)), {
    connection,
    concurrency: threads,
    lockDuration: LOCK_MS,
    stalledInterval: LOCK_MS,
    maxStalledCount: 5,
  });
  worker.on('error', (error) => work.emit({ type: 'note', message: `Queue: ${messageOf(error)}` }));
  work.emit({ type: 'note', message: `Waiting for jobs, ${threads} at a time. Ctrl-C stops.` });
  if (!work.signal.aborted) await once(work.signal, 'abort');
  await worker.close();
  await Promise.all([...runs.keys()].map(forget));
  connection.disconnect();
  return done;
}
