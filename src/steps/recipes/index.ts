import { z } from 'zod';
import { naming, positional } from '../core/options.js';
import { defineStep, stepOptions } from '../core/step.js';
import { fetchOptions } from '../data/options.js';
import { DEFAULT_COUNT } from '../generation/index.js';
import { modelOptions } from '../generation/model-options.js';

export const runOptions = stepOptions({
  recipe: positional(naming('recipe', 'a YAML file, or the name of a bundled recipe')),
  set: z
    .array(z.string())
    .default([])
    .meta({ description: "set one of the recipe's inputs", repeated: true, placeholder: 'INPUT=VALUE' }),
});

export const demoOptions = stepOptions({
  real: naming('file', 'a file of labelled real posts to score on (default: fetch a public set)').optional(),
  catalogue: fetchOptions.shape.catalogue,
  model: modelOptions.model,
  count: z.int().min(2).default(DEFAULT_COUNT).describe('posts to write'),
});

export const recipeSteps = {
  demo: defineStep({
    summary: 'Write posts, train on them alone, and score on real ones',
    options: demoOptions,
    load: () => import('./demo.js'),
  }),
  run: defineStep({ summary: 'Run a recipe: a list of steps', options: runOptions, load: () => import('./run.js') }),
};
