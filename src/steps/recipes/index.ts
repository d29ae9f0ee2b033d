import { z } from 'zod';
import { naming, positional } from '../core/options.js';
import { defineStep, stepOptions } from '../core/step.js';

export const runOptions = stepOptions({
  recipe: positional(naming('recipe', 'a YAML file, or the name of a bundled recipe')),
  set: z
    .array(z.string())
    .default([])
    .meta({ description: "set one of the recipe's inputs", repeated: true, placeholder: 'INPUT=VALUE' }),
});

export const recipeSteps = {
  run: defineStep({ summary: 'Run a recipe: a list of steps', options: runOptions, load: () => import('./run.js') }),
};
