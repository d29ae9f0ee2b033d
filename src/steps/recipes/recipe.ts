import { z } from 'zod';
import { messageOf, UsageError } from '../../base/errors.js';
import { readYaml, resourcePath } from '../../base/resources.js';
import { stepsByName } from '../catalogue.js';
import { fieldsOf, parseOptions, parseTyped } from '../core/fields.js';
import type { Step } from '../core/step.js';

const recipeFile = z.strictObject({
  description: z.string().optional(),
  inputs: z
    .record(z.string(), z.strictObject({ description: z.string().default(''), default: z.coerce.string().optional() }))
    .default({}),
  steps: z
    .array(
      z
        .record(z.string(), z.record(z.string(), z.unknown()).nullable())
        .refine(
          (entry) => Object.keys(entry).length === 1,
          'Each entry names one step, with its options indented below it.',
        ),
    )
    .min(1),
});

export type Recipe = z.input<typeof recipeFile>;

export interface PlannedStep {
  readonly name: string;
  readonly step: Step;
  readonly options: Record<string, unknown>;
}

/** Reads a recipe and checks all its steps, so that a slip in the last does not show only after the first has run. */
export function planRecipe(nameOrPath: string, given: Readonly<Record<string, string>>, seed: number): PlannedStep[] {
  const recipe = readYaml(resourcePath('recipes', nameOrPath), recipeFile);
  const inputs = resolveInputs(recipe.inputs, given);
  return recipe.steps.map((entry, index) => {
    const [name, written] = Object.entries(entry)[0]!;
    try {
      const step = stepsByName.get(name);
      if (!step || name === 'run') throw new UsageError('a recipe has no such step');
      return { name, step, options: parseOptions(step, { seed, ...fillOptions(step, written ?? {}, inputs) }) };
    } catch (error) {
      throw new UsageError(`Step ${index + 1} (${name}) of ${nameOrPath}: ${messageOf(error)}`);
    }
  });
}

function resolveInputs(
  declared: z.output<typeof recipeFile>['inputs'],
  given: Readonly<Record<string, string>>,
): Map<string, string> {
  const names = Object.keys(declared);
  const unknown = Object.keys(given).find((name) => !names.includes(name));
  if (unknown) throw new UsageError(`The recipe has no input "${unknown}". It has: ${names.join(', ') || 'none'}.`);
  return new Map(
    Object.entries(declared).map(([name, input]) => {
      const value = given[name] ?? input.default;
      if (value === undefined) throw new UsageError(`The recipe needs --set ${name}=VALUE: ${input.description}`);
      return [name, value];
    }),
  );
}

/** Puts in the inputs, and reads each value as the command line would. An option that comes out empty is left out. */
function fillOptions(
  step: Step,
  written: Record<string, unknown>,
  inputs: Map<string, string>,
): Record<string, unknown> {
  const fill = (value: unknown): string => {
    if (typeof value === 'object' && value !== null)
      throw new UsageError('an option takes a value or a list of values');
    return String(value ?? '').replace(/\$\{([\w-]+)\}/g, (_, name: string) => {
      if (!inputs.has(name)) throw new UsageError(`"${name}" is not among the recipe's inputs`);
      return inputs.get(name)!;
    });
  };
  const fields = fieldsOf(step);
  const options: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(written)) {
    const field = fields.find((each) => each.key === key || each.flag === `--${key}`);
    if (!field) throw new UsageError(`it has no option "${key}". It has: ${fields.map((each) => each.key).join(', ')}`);
    if (!field.list && Array.isArray(value)) throw new UsageError(`"${key}" takes one value`);
    const typed = [value].flat().map(fill).filter(Boolean);
    if (typed.length > 0) options[field.key] = parseTyped(field, typed);
  }
  return options;
}
