import { parentPort, workerData } from 'node:worker_threads';
import { attempt, type JobHandler, setUpJob } from './job.js';

let handler: Promise<JobHandler<unknown, unknown>> | undefined;

parentPort?.on('message', async (input) => {
  handler ??= setUpJob(workerData.kind, workerData.shared);
  parentPort?.postMessage(await attempt(handler, input));
});
