import { z } from 'zod';
import { KERNELS, SELECTION_MODES, WEIGHTINGS } from '../../classify/rich/candidate.js';
import { jobOptions } from '../core/job-options.js';
import { naming, newName, positional, toggle, volatile } from '../core/options.js';
import { defineStep, stepOptions } from '../core/step.js';

const share = z.number().min(0).max(1);

const searchOptions = {
  dataset: positional(naming('dataset', 'labelled posts to search on')),
  test: naming('dataset', 'posts for the unseen score (default: a fifth of the dataset, held out)').optional(),
  background: naming(
    'dataset',
    'posts for terms and topics (default: the training posts and the starter corpus)',
  ).optional(),
  minutes: volatile(
    z.number().positive().optional().describe('stop searching after this long, and keep the best so far'),
  ),
  kernels: z.array(z.enum(KERNELS)).min(1).default(['linear']).describe('kernels to try'),
  weightings: z
    .array(z.enum(WEIGHTINGS))
    .min(1)
    .default([...WEIGHTINGS])
    .describe("feature weightings to try; the paper's is binary"),
  leastGain: share.default(0.001).describe('the information gain, in bits, that a feature needs'),
  folds: z.int().min(2).max(50).default(10).describe('folds of cross-validation'),
  population: z.int().min(2).max(10_000).default(100).describe('candidates in a generation'),
  generations: z.int().min(1).max(10_000).default(50).describe('most generations'),
  patience: z.int().min(1).default(5).describe('stop after this many generations without improvement'),
  crossover: share.default(0.9).describe('chance that two parents are crossed'),
  mutation: share.default(0.3).describe('chance that a child mutates'),
  elite: share.default(0.1).describe('share of a generation that goes on unchanged'),
  tournament: z.int().min(1).max(100).default(3).describe('candidates that compete to be a parent'),
  plain: toggle('take no shortcut: solve every candidate from nothing, on every fold'),
  ...jobOptions,
};

export const tuneOptions = stepOptions({
  name: newName('name of the new classifier'),
  fitness: z
    .enum(['macro-f1', 'f1', 'f2', 'pareto'])
    .default('macro-f1')
    .describe('what to maximise; f1 and f2 are of the at-risk label, and pareto finds the precision-recall front'),
  selection: z.enum(SELECTION_MODES).default('strata').describe('what a gene switches on and off'),
  pick: z
    .string()
    .regex(/^[^:]+:[1-9]\d*$/, 'give a classifier and a point of its front, as in first:3')
    .optional()
    .meta({
      description: "train a point of an earlier search's front, without searching",
      placeholder: 'CLASSIFIER:POINT',
    }),
  ...searchOptions,
});

export const analyseOptions = stepOptions({
  name: newName('name of the saved analysis'),
  fitness: z.enum(['macro-f1', 'f1', 'f2']).default('f1').describe('what to maximise'),
  negatives: naming('dataset', 'posts assumed not at risk, for the high-skew test').optional(),
  ...searchOptions,
});

export type SearchOptions = Omit<z.output<typeof tuneOptions>, 'selection' | 'pick'>;

export const tuningSteps = {
  tune: defineStep({
    summary: "Search an SVM's features and settings with a genetic algorithm",
    options: tuneOptions,
    outputs: ({ name }) => [name],
    alsoReads: ({ pick }) => pick?.split(':', 1) ?? [],
    load: () => import('./tune.js'),
  }),
  analyse: defineStep({
    summary: 'Compare ways to tune the SVM, with significance tests, learning curves and a high-skew test',
    options: analyseOptions,
    outputs: ({ name }) => [name],
    load: () => import('./analyse.js'),
  }),
};
