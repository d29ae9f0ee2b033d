import type { z } from 'zod';
import { Failure, Incomplete } from '../../base/errors.js';
import { execute } from '../core/execute.js';
import { commandLine, withoutSecrets } from '../core/fields.js';
import { parsePairs } from '../core/pairs.js';
import { isStream, type StepContext } from '../core/step.js';
import type { runOptions } from './index.js';
import { type PlannedStep, planRecipe } from './recipe.js';

export interface StepOutcome {
  readonly step: string;
  readonly command: string;
  /** The step's result, or the list of its rows if it streams. */
  readonly result: unknown;
  readonly text: string;
}

export function run(options: z.output<typeof runOptions>, context: StepContext): AsyncIterable<StepOutcome> {
  const inputs = Object.fromEntries(parsePairs(options.set, '--set', 'first'));
  return runPlan(planRecipe(options.recipe, inputs, options.seed), context);
}

export async function* runPlan(plan: readonly PlannedStep[], context: StepContext): AsyncGenerator<StepOutcome> {
  for (const [index, { name, step, options }] of plan.entries()) {
    const command = commandLine(name, step, withoutSecrets(step, options));
    context.emit({ type: 'note', message: `[${index + 1}/${plan.length}] ${command}` });
    const result = await execute(name, step, options, context).catch((error: unknown) => {
      // Its partial result belongs to that step, and cannot be shown as the recipe's.
      throw error instanceof Incomplete ? new Failure(error.message, { cause: error }) : error;
    });
    const rows: unknown[] = [];
    for await (const row of isStream(result) ? result : [result]) rows.push(row);
    const { present } = await step.load();
    yield { step: name, command, result: isStream(result) ? rows : result, text: rows.map(present).join('\n') };
  }
}

export function present({ text }: StepOutcome): string {
  return `${text}\n`;
}
