import { pathToFileURL } from 'node:url';
import { Failure, messageOf, UsageError } from '../base/errors.js';
import { packagePath } from '../base/paths.js';

/** The default export of a `*.job.ts` file. Each worker gets what all jobs share once, and then many inputs. */
export type JobSetup<Shared, Input, Output> = (
  shared: Shared,
) => Promise<JobHandler<Input, Output>> | JobHandler<Input, Output>;

/** Its output must depend on `shared` and `input` alone, since any worker may get it, at any time, more than once. */
export type JobHandler<Input, Output> = (input: Input) => Promise<Output> | Output;

/** Somewhere to run jobs of one kind. Inputs, outputs and shared data must survive a structured clone. */
export interface Jobs<Input, Output> {
  /** Call it as often as you like: inputs wait their turn. */
  run(input: Input): Promise<Output>;
  close(): Promise<void>;
}

export type JobOutcome<Output> = { output: Output } | { error: string; usage: boolean };

/** `kind` is the job file's path below src/, without `.job.ts`. */
export async function setUpJob(kind: string, shared: unknown): Promise<JobHandler<unknown, unknown>> {
  // The kind may come from a queue, so it can name nothing but one of our job files.
  if (!/^[a-z-]+(\/[a-z-]+)*$/.test(kind)) throw new Failure(`There is no job of the kind "${kind}".`);
  const module = await import(pathToFileURL(packagePath('dist', `${kind}.job.js`)).href);
  return module.default(shared);
}

/** Runs a job, and turns its error into data that can leave the worker. */
export async function attempt(
  handler: Promise<JobHandler<unknown, unknown>>,
  input: unknown,
): Promise<JobOutcome<unknown>> {
  try {
    return { output: await (await handler)(input) };
  } catch (error) {
    return { error: messageOf(error), usage: error instanceof UsageError };
  }
}

export function outputOf<Output>(outcome: JobOutcome<Output>): Output {
  if ('output' in outcome) return outcome.output;
  throw outcome.usage ? new UsageError(outcome.error) : new Failure(outcome.error);
}
