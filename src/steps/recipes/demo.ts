import { parse } from 'node:path';
import type { z } from 'zod';
import { Unreachable } from '../../corpus/catalogue.js';
import { execute } from '../core/execute.js';
import type { StepContext } from '../core/step.js';
import { dataSteps } from '../data/index.js';
import type { demoOptions } from './index.js';
import { planRecipe } from './recipe.js';
import { runPlan, type StepOutcome } from './run.js';

export { present } from './run.js';

type Options = z.output<typeof demoOptions>;

const PUBLIC_SET = 'cssrs500';
const STAND_IN = 'challenge';
const LONGEST_STEM = 40;

export async function* run(options: Options, context: StepContext): AsyncGenerator<StepOutcome> {
  // First, so that a file that cannot be read does not show only after minutes of writing.
  const real = await testSet(options, context);
  const inputs = { real, model: options.model, count: String(options.count) };
  yield* runPlan(planRecipe('demo', inputs, options.seed), context);
  const next = 'Run `understudy` to browse the posts and the errors.';
  const caveat = `These scores are NOT on real posts: ${STAND_IN} is model-written. Give real ones with --real FILE.\n`;
  context.emit({ type: 'note', message: (real === STAND_IN ? caveat : '') + next });
}

async function testSet({ real, catalogue }: Options, context: StepContext): Promise<string> {
  if (real !== undefined) {
    const name = `demo-real-${parse(real)
      .name.replace(/[^\p{L}\p{N}]+/gu, '-')
      .slice(0, LONGEST_STEM)}`;
    await execute('import', dataSteps.import, { file: real, name }, context);
    return name;
  }
  try {
    await execute('fetch', dataSteps.fetch, { source: PUBLIC_SET, catalogue }, context);
    return PUBLIC_SET;
  } catch (error) {
    if (!(error instanceof Unreachable)) throw error;
    const message = `The real set ${PUBLIC_SET} cannot be downloaded, so the demo scores on ${STAND_IN}, which is not real.`;
    context.emit({ type: 'note', message });
    await execute('fetch', dataSteps.fetch, { source: STAND_IN }, context);
    return STAND_IN;
  }
}
