import { z } from 'zod';
import { CHILD_RULES } from '../../filter/checks.js';
import { naming, newName, positional } from '../core/options.js';
import { defineStep, stepOptions } from '../core/step.js';
import { modelOptions } from '../generation/model-options.js';

export const AUGMENTERS = ['contextual', 'rule', 'backtranslate', 'truncate', 'emoji'] as const;

export const augmentOptions = stepOptions({
  dataset: positional(naming('dataset', 'the parents')),
  name: newName('name of the new dataset, which holds the parents and their children'),
  with: z.array(z.enum(AUGMENTERS)).min(1).default(['truncate']).describe('the augmenters; each works on the parents'),
  copies: z.int().min(1).max(100).default(1).describe('children of each parent, from each augmenter'),
  labels: z.array(z.string()).optional().describe('augment only samples with these labels'),
  filter: z
    .enum(CHILD_RULES)
    .default('verdict')
    .describe("keep children with their parent's pattern verdict and meaning, only pattern-positive ones, or all"),
  encoder: naming('model', 'the masked language model of contextual (default: DistilBERT)').optional(),
  phrases: naming('file', 'your own phrase sets for rule, in the format of topics/phrases.yaml').optional(),
  emoji: naming('file', 'your own emotions for emoji, in the format of topics/emoji.yaml').optional(),
  pivot: z
    .string()
    .regex(/^\p{L}[\p{L} ]{2,29}$/u, 'name the language in English, as in German')
    .default('French')
    .describe('the language that backtranslate goes through'),
  ...modelOptions,
  model: naming('model', `the translator: ${modelOptions.model.description}`).default('local:google/flan-t5-base'),
});

export type AugmentOptions = z.output<typeof augmentOptions>;

export const augmentationSteps = {
  augment: defineStep({
    summary: 'Add reworded, shortened or emoji-marked children to a dataset',
    options: augmentOptions,
    outputs: ({ name, dryRun }) => (dryRun ? [] : [name]),
    load: () => import('./augment.js'),
  }),
};
