import { availableParallelism } from 'node:os';
import type { z } from 'zod';
import { formatCount } from '../../base/display.js';
import { serveJobs } from '../../jobs/serve.js';
import type { StepContext } from '../core/step.js';
import type { workerOptions } from './index.js';

export async function run(
  { queue, threads = availableParallelism() }: z.output<typeof workerOptions>,
  context: StepContext,
): Promise<{ jobs: number }> {
  return { jobs: await serveJobs(queue, threads, context) };
}

export function present({ jobs }: { jobs: number }): string {
  return `Stopped after ${formatCount(jobs)} jobs.`;
}
