import { z } from 'zod';

/** Where a step's jobs run. The result is the same either way. */
export const jobOptions = {
  queue: z.string().optional().meta({
    description: 'run the jobs on `understudy worker` processes, through this Redis',
    placeholder: 'redis://…',
    volatile: true,
    secret: true,
  }),
  threads: z
    .int()
    .min(1)
    .max(1024)
    .optional()
    .meta({ description: 'jobs at once (default: one a core)', volatile: true }),
};
