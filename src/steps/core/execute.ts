import type { z } from 'zod';
import { UsageError } from '../../base/errors.js';
import type { Work } from '../../base/work.js';
import { Run } from '../../store/run.js';
import type { Workspace } from '../../store/workspace.js';
import { parseOptions, withoutSecrets } from './fields.js';
import { identifyRun } from './run-key.js';
import type { Step, StepContext } from './step.js';

/** Where a step runs. A step's own context is one, so a step can run others. */
export type Surroundings = Work & { readonly workspace: Workspace };

/** Runs a step. If it publishes anything, the same call resumes it, or returns its stored result once it is done. */
export async function execute<Schema extends z.ZodObject, Result>(
  name: string,
  step: Step<Schema, Result>,
  given: z.input<Schema>,
  surroundings: Surroundings,
): Promise<Result> {
  const options = parseOptions(step, given);
  const outputs = step.outputs?.(options) ?? [];
  if (outputs.length === 0) return (await step.load()).run(options, contextOf(surroundings));

  const { workspace } = surroundings;
  const identity = await identifyRun(name, step, options, workspace);
  // The usual advice for a taken name, to remove it, would cost the user this command's own input.
  const overwritten = outputs.find((output) => identity.inputs.includes(output));
  if (overwritten) {
    throw new UsageError(`"${overwritten}" is an input here, and nothing is changed in place. Choose another --name.`);
  }
  const request = { step: name, options: withoutSecrets(step, options), outputs, ...identity };
  const run = Run.claim(workspace, request, step.replaces ?? false, surroundings);
  if (!(run instanceof Run)) {
    surroundings.emit({ type: 'note', message: `${name} ${outputs[0]}: already done.` });
    return run.result as Result;
  }
  try {
    const result = await (await step.load()).run(options, contextOf(surroundings, run));
    run.publish(result);
    return result;
  } finally {
    run.release();
  }
}

function contextOf(surroundings: Surroundings, run?: Run): StepContext {
  return {
    signal: surroundings.signal,
    emit: surroundings.emit,
    get workspace(): Workspace {
      return surroundings.workspace;
    },
    get run(): Run {
      if (!run) throw new Error('A step that names no outputs has no run.');
      return run;
    },
  };
}
