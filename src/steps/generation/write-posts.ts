import type { Call } from '../../generate/attempt.js';
import type { Design } from '../../generate/composer.js';
import { Generator } from '../../generate/generator.js';
import type { Schedule } from '../../generate/schedule.js';
import type { Model } from '../../providers/model.js';
import type { StepContext } from '../core/step.js';

export interface Written {
  readonly schedule: Schedule;
  readonly calls: readonly Call[];
}

export interface WritingLimits {
  readonly attempts: number;
  readonly pilot?: number;
}

/** Fills a design's cells, from the run's stored calls first. Each new call is stored before the next is read. */
export async function writePosts(
  design: Design,
  model: Model,
  known: Iterable<string>,
  { attempts, pilot }: WritingLimits,
  context: StepContext,
): Promise<Written> {
  const { records } = context.run;
  const prefix = `call ${design.stream} `;
  const calls = records.list<Call>(prefix);
  const generator = new Generator(design, attempts, { calls, known });
  for await (const call of generator.calls(model, context, pilot)) {
    records.put(prefix + call.request.key, call);
    calls.push(call);
  }
  return { schedule: generator.schedule, calls };
}
