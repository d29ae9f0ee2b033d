import { z } from 'zod';
import type { Work } from '../../base/work.js';
import type { Run } from '../../store/run.js';
import type { Workspace } from '../../store/workspace.js';

export interface StepContext extends Work {
  /** Opened on first use, so a step that needs none creates none. */
  readonly workspace: Workspace;
  /** There only when the step's `outputs` named something. */
  readonly run: Run;
}

/** What a step prints: its result, or each row of it if it streams. */
export type Printed<Result> = Result extends AsyncIterable<infer Row> ? Row : Result;

/** The part of a step that is loaded only to run it. */
export interface StepModule<Options, Result> {
  /** Returns JSON data, or an async iterable of it. */
  run(options: Options, context: StepContext): Promise<Result> | Result;
  /** Plain text for people. The caller makes it safe for the terminal. */
  present(printed: Printed<Result>): string;
}

/** One operation. Its flags, form, recipe entry, library call and reference page all come from this. */
export interface Step<Schema extends z.ZodObject = z.ZodObject, Result = unknown> {
  readonly summary: string;
  readonly options: Schema;
  /** The names that the step publishes. With any, it is a run: recorded, resumable and done only once. */
  outputs?(options: z.output<Schema>): string[];
  /** Items that it reads, beyond those that its options' roles name. */
  alsoReads?(options: z.output<Schema>): string[];
  /** True if its output is cheap to make again, so that a changed run may replace it. */
  readonly replaces?: boolean;
  load(): Promise<StepModule<z.output<Schema>, Result>>;
}

export function defineStep<Schema extends z.ZodObject, Result>(step: Step<Schema, Result>): Step<Schema, Result> {
  return step;
}

const seed = z.int().min(0).default(0).describe('seed of every random choice');

/** A step's options, with the seed that every step takes. */
export function stepOptions<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<Shape & { seed: typeof seed }, z.core.$strict> {
  return z.strictObject({ ...shape, seed });
}

export function isStream(result: unknown): result is AsyncIterable<unknown> {
  return typeof result === 'object' && result !== null && Symbol.asyncIterator in result;
}
