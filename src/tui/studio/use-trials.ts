import { useRef, useState } from 'react';
import { stepsByName } from '../../steps/catalogue.js';
import { parseOptions } from '../../steps/core/fields.js';
import { identifyRun } from '../../steps/core/run-key.js';
import { useWorkbench } from '../shell/hooks.js';
import type { StepCall } from '../shell/service.js';
import type { Task } from '../shell/task.js';

const ATTEMPTS_A_TRIAL = 4;

export interface Trials {
  readonly task?: Task;
  /** Writes a few more posts. They belong to the full run, so long as the settings stay the same. */
  tryMore(call: StepCall): Promise<void>;
  /** Makes way for a run with these settings. */
  settle(call: StepCall): Promise<unknown>;
}

export function useTrials(): Trials {
  const workbench = useWorkbench();
  const [task, setTask] = useState<Task>();
  const last = useRef<{ key: string; name: string; attempts: number; own: boolean }>(undefined);

  const settle = async ({ step, options }: StepCall): Promise<string> => {
    const definition = stepsByName.get(step)!;
    const { key } = await identifyRun(step, definition, parseOptions(definition, options), workbench.session.workspace);
    await task?.pause();
    const earlier = last.current;
    if (!earlier || earlier.key === key) return key;
    last.current = undefined;
    // Only what this studio's own trials stored is thrown away, and never a run that was there before.
    if (earlier.own && workbench.find(earlier.name)?.state === 'unfinished') {
      await workbench.ask({ step: 'remove', options: { name: earlier.name } });
      workbench.refresh();
    }
    return key;
  };

  const tryMore = async (call: StepCall): Promise<void> => {
    if (task?.active) return;
    const key = await settle(call);
    const name = String(call.options.name);
    last.current ??= { key, name, attempts: 0, own: !workbench.find(name) };
    last.current.attempts += ATTEMPTS_A_TRIAL;
    const trial = workbench.start({
      ...call,
      options: { ...call.options, pilot: last.current.attempts, dryRun: false },
    });
    void trial.ended.then(() => workbench.forget(trial));
    setTask(trial);
  };
  return { task, tryMore, settle };
}
