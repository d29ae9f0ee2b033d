import { z } from 'zod';
import { DEFAULT_LEARNER } from '../../classify/learner-spec.js';
import { learningOptions } from '../classifiers/index.js';
import { naming, newName, positional, toggle, volatile } from '../core/options.js';
import { defineStep, stepOptions } from '../core/step.js';
import { modelOptions, serverOptions } from './model-options.js';

export const DEFAULT_COUNT = 112;
export const DEFAULT_SHOTS = 2;
/** A small model is a weak judge, and would otherwise overturn many right labels. */
export const BUILT_IN_MIN_CONFIDENCE = 0.9;

const writingOptions = {
  prompt: naming(
    'prompt',
    'varied, plain, paper or a YAML file (default: varied, or plain for other schemes)',
  ).optional(),
  attempts: volatile(z.int().min(1).default(5).describe('most attempts for each post wanted')),
};

export const generateOptions = stepOptions({
  name: newName('name of the new dataset'),
  count: z.int().min(1).max(1e6).optional().describe(`posts to accept in all (default: ${DEFAULT_COUNT})`),
  scheme: naming('scheme', 'label scheme, by name or as a YAML file (default: binary)').optional(),
  balance: z.array(z.string()).default([]).meta({
    description: "a label's share of the posts; the other labels divide the rest",
    placeholder: 'LABEL=SHARE',
  }),
  topics: z.array(z.string()).min(1).optional().describe('only these topics (default: all fourteen factors)'),
  topicFile: naming('file', 'a YAML file of your own topics').optional(),
  noTopics: toggle('give the model no topic'),
  ...writingOptions,
  shots: z
    .int()
    .min(0)
    .max(50)
    .optional()
    .describe(`examples for each label (default: 0, or ${DEFAULT_SHOTS} with --examples)`),
  examples: naming(
    'dataset',
    'take examples from here; if it has no labels, the nearest posts (default: starter)',
  ).optional(),
  match: naming(
    'dataset',
    "follow this set's lengths and kinds of post; none of its text or labels is used",
  ).optional(),
  pairs: toggle('write contrast pairs: posts that differ only in what decides the label'),
  extend: naming('dataset', "keep this set's posts, and refill what it has lost").optional(),
  pilot: volatile(
    z.int().min(1).optional().describe('stop after this many attempts and report; the full run keeps them'),
  ),
  acceptPartial: volatile(toggle('keep the dataset even if some cells fall short')),
  ...modelOptions,
});

export const relabelOptions = stepOptions({
  dataset: positional(naming('dataset', 'the posts to judge')),
  name: newName('name of the new dataset'),
  judge: naming('classifier', 'a classifier, or a model such as ollama:llama3.2 (default: --model)').optional(),
  minConfidence: z
    .number()
    .min(0)
    .max(1)
    .optional()
    .describe(
      `overrule a label only when the judge is this sure (default: 0, or ${BUILT_IN_MIN_CONFIDENCE} for a local: model)`,
    ),
  drop: toggle('drop the posts that the judge overrules, instead of changing their labels'),
  ...modelOptions,
});

export const improveOptions = stepOptions({
  dataset: positional(naming('dataset', 'the training set to add to')),
  name: newName('name of the new dataset'),
  real: naming('dataset', 'labelled real posts for development, never the test set'),
  learner: naming('learner', 'the learner whose errors are mined').default(DEFAULT_LEARNER),
  ...learningOptions,
  rounds: z.int().min(1).max(100).default(3).describe('most rounds; it stops at the first that does not help'),
  count: z.int().min(1).max(10_000).default(56).describe('posts to write in each round'),
  ...writingOptions,
  ...modelOptions,
});

export const doctorOptions = stepOptions({ model: modelOptions.model, ...serverOptions });

export const generationSteps = {
  generate: defineStep({
    summary: 'Write labelled posts with a language model',
    options: generateOptions,
    outputs: ({ name, dryRun }) => (dryRun ? [] : [name]),
    load: () => import('./generate.js'),
  }),
  relabel: defineStep({
    summary: "Replace a dataset's labels with a judge's",
    options: relabelOptions,
    outputs: ({ name, dryRun }) => (dryRun ? [] : [name]),
    load: () => import('./relabel.js'),
  }),
  improve: defineStep({
    summary: "Write more posts of the kinds that a dataset's classifier gets wrong",
    options: improveOptions,
    outputs: ({ name, dryRun }) => (dryRun ? [] : [name]),
    load: () => import('./improve.js'),
  }),
};

export const doctorSteps = {
  doctor: defineStep({
    summary: 'Check Node, disk, models, keys and servers',
    options: doctorOptions,
    load: () => import('./doctor.js'),
  }),
};
