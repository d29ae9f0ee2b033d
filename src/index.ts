import type { z } from 'zod';
import type { Member } from './corpus/sample.js';
import { type steps, stepsByName } from './steps/catalogue.js';
import { Session, type Watcher } from './steps/core/session.js';
import type { Step } from './steps/core/step.js';

export { Failure, Incomplete, UsageError } from './base/errors.js';
export type { WorkEvent } from './base/work.js';
export type { Member, Origin, Provenance, Sample } from './corpus/sample.js';
export type { Scheme } from './corpus/scheme.js';
export type { Watcher };

type Steps = typeof steps;
export type StepName = keyof Steps;
export type StepOptions<Name extends StepName> = z.input<Steps[Name]['options']>;
export type StepResult<Name extends StepName> = Steps[Name] extends Step<infer _, infer Result> ? Result : never;

/** A method for each command. It takes the command's options and returns what `--json` prints. */
export type Workbench = {
  readonly [Name in StepName]: (
    ...call: object extends StepOptions<Name>
      ? [options?: StepOptions<Name>, watcher?: Watcher]
      : [options: StepOptions<Name>, watcher?: Watcher]
  ) => Promise<StepResult<Name>>;
} & {
  /** Streams the kept samples of a dataset. */
  samples(dataset: string): Iterable<Member>;
  close(): void;
};

/** Opens a workspace folder: by default `UNDERSTUDY_WORKSPACE`, or else `.understudy`. */
export function openWorkbench(folder?: string): Workbench {
  const session = new Session(folder);
  const methods = [...stepsByName].map(([name, step]) => [
    name,
    (options = {}, watcher?: Watcher) => session.execute(name, step, options, watcher),
  ]);
  return {
    ...Object.fromEntries(methods),
    samples: (dataset) => session.workspace.dataset(dataset).members(),
    close: () => session.close(),
  };
}
