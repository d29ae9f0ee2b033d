import { randomUUID } from 'node:crypto';
import { serialize } from 'node:v8';
import { Queue, QueueEvents } from 'bullmq';
import { Failure } from '../base/errors.js';
import type { Work } from '../base/work.js';
import { type JobOutcome, type Jobs, outputOf } from './job.js';
import { connect, pack, QUEUE_NAME, type QueuedJob, unpack } from './redis.js';

/** Shared data may hold real posts, so it expires soon after a killed owner stops renewing it. */
const SHARED_LIFE_SECONDS = 300;
const RENEW_MS = 30_000;

/** Runs jobs on whichever `understudy worker` processes watch this Redis. */
export async function queueJobs<Input, Output>(
  kind: string,
  shared: unknown,
  url: string,
  work: Work,
): Promise<Jobs<Input, Output>> {
  const connection = await connect(url);
  const queue = new Queue<QueuedJob, string>(QUEUE_NAME, { connection });
  const events = new QueueEvents(QUEUE_NAME, { connection });
  await events.waitUntilReady();
  const owner = randomUUID();
  const sharedKey = `${QUEUE_NAME}:shared:${owner}`;
  await connection.set(sharedKey, serialize(shared), 'EX', SHARED_LIFE_SECONDS);
  const renewal = setInterval(() => connection.expire(sharedKey, SHARED_LIFE_SECONDS).catch(() => {}), RENEW_MS);
  if ((await queue.getWorkersCount()) === 0) {
    work.emit({
      type: 'note',
      message: 'No worker is watching the queue yet. Start `understudy worker` with the same --queue.',
    });
  }

  const waiting = new Map<string, { resolve(packed: string): void; reject(error: unknown): void }>();
  const rejectAll = (): void => {
    for (const { reject } of waiting.values()) reject(work.signal.reason ?? new Failure('The queue was closed.'));
  };
  work.signal.addEventListener('abort', rejectAll);
  events.on('completed', ({ jobId, returnvalue }) => waiting.get(jobId)?.resolve(returnvalue));
  events.on('failed', ({ jobId, failedReason }) =>
    waiting.get(jobId)?.reject(new Failure(`A worker gave up: ${failedReason}`)),
  );
  let added = 0;

  return {
    async run(input): Promise<Output> {
      work.signal.throwIfAborted();
      const jobId = `${owner}-${added++}`;
      const packed = await new Promise<string>((resolve, reject) => {
        waiting.set(jobId, { resolve, reject });
        const job = { kind, sharedKey, input: pack(input) };
        queue.add(kind, job, { jobId, removeOnComplete: true, removeOnFail: true }).catch(reject);
      });
      waiting.delete(jobId);
      return outputOf(unpack<JobOutcome<Output>>(packed));
    },
    async close(): Promise<void> {
      clearInterval(renewal);
      work.signal.removeEventListener('abort', rejectAll);
      rejectAll();
      if (connection.status === 'ready') {
        await Promise.all([connection.del(sharedKey), ...[...waiting.keys()].map((jobId) => queue.remove(jobId))]);
      }
      await Promise.all([events.close(), queue.close()]);
      connection.disconnect();
    },
  };
}
