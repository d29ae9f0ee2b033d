import { jobOptions } from '../core/job-options.js';
import { defineStep, stepOptions } from '../core/step.js';
import { studyOptions } from './study-options.js';

export const workerOptions = stepOptions({
  ...jobOptions,
  queue: jobOptions.queue
    .unwrap()
    .default('redis://localhost:6379')
    .meta({ ...jobOptions.queue.meta(), description: 'the Redis to take jobs from' }),
});

export const experimentSteps = {
  study: defineStep({
    summary: 'Compare synthetic sets with real posts, alone and mixed',
    options: studyOptions,
    outputs: ({ name, dryRun }) => (dryRun ? [] : [name]),
    load: () => import('./study.js'),
  }),
};

export const workerSteps = {
  worker: defineStep({
    summary: 'Run the jobs that study and tune put on a queue',
    options: workerOptions,
    load: () => import('./worker.js'),
  }),
};
