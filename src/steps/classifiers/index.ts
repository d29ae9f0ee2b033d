import { z } from 'zod';
import {
  BUILT_IN_CLASSIFIERS,
  committeeMembers,
  DEFAULT_LEARNER,
  LEARNER_FORMS,
  namesLearner,
} from '../../classify/learner-spec.js';
import { naming, newName, positional, toggle } from '../core/options.js';
import { defineStep, stepOptions } from '../core/step.js';
import { fileOptions } from '../data/file-options.js';
import { deviceOption, fineTuningOptions } from './fine-tuning-options.js';

const probability = z.number().min(0).max(1);
const BUILT_IN = BUILT_IN_CLASSIFIERS.join(', ');
const LONGEST_NAME = 120;

export const ruleOptions = {
  safetyNet: probability.optional().describe('always answer with an at-risk label above this risk, such as 0.4'),
  lowConfidence: probability
    .optional()
    .describe('when no label is this probable, answer with the first that is not at risk; never undoes the safety net'),
  threshold: probability.optional().describe('answer with an at-risk label from this risk up, and not below it'),
};

/** The options that any step which fits learners passes on to them. */
export const learningOptions = {
  scheme: naming('scheme', "train under this coarser scheme (default: the datasets' own)").optional(),
  cost: z.number().min(0.001).max(1000).default(1).describe('how many false alarms a missed at-risk post is worth'),
  noPatterns: toggle('embedding: leave out the count of pattern matches'),
  ...fineTuningOptions,
};

export const trainOptions = stepOptions({
  datasets: positional(
    z.array(naming('dataset', 'labelled datasets; a committee of trained classifiers needs none')).default([]),
  ),
  name: newName('name of the new classifier'),
  learner: naming('learner', `${LEARNER_FORMS}; members may be trained classifiers`).default(DEFAULT_LEARNER),
  adapt: naming('dataset', 'real posts of the kind that it will meet; their labels are not read').optional(),
  validation: naming('dataset', 'posts for calibration, early stopping and --target-recall').optional(),
  ...learningOptions,
  targetRecall: probability.gt(0).optional().describe('choose the threshold that finds this share of at-risk posts'),
  ...ruleOptions,
});

export const evaluateOptions = stepOptions({
  classifier: positional(naming('classifier', `a trained classifier or one of ${BUILT_IN}; A,B compares several`)),
  dataset: positional(naming('dataset', 'labelled posts to score on')),
  name: newName('name of the saved evaluation (default: CLASSIFIER-on-DATASET)').optional(),
  ...deviceOption,
  ...ruleOptions,
});

export const predictOptions = stepOptions({
  classifier: positional(naming('classifier', `a trained classifier or one of ${BUILT_IN}`)),
  file: positional(naming('file', 'a file of posts, or - for standard input').optional()),
  texts: z
    .array(z.string())
    .optional()
    .meta({ description: 'a post to classify, in place of a file', repeated: true, placeholder: 'TEXT' }),
  ...fileOptions,
  explain: toggle('show the words that drove each answer'),
  ...deviceOption,
  ...ruleOptions,
});

/** The members of a committee that are trained already. With no data to train on, all must be. */
export function trainedMembers({ learner, datasets }: z.output<typeof trainOptions>): string[] {
  return committeeMembers(learner).filter((member) => datasets.length === 0 || !namesLearner(member));
}

export function comparedClassifiers({ classifier }: z.output<typeof evaluateOptions>): string[] {
  return [...new Set(classifier.split(',').map((name) => name.trim()))];
}

export function evaluationName(options: z.output<typeof evaluateOptions>): string {
  const ending = `-on-${options.dataset}`.slice(0, LONGEST_NAME / 2);
  return (
    options.name ??
    comparedClassifiers(options)
      .join('+')
      .slice(0, LONGEST_NAME - ending.length) + ending
  );
}

export const classifierSteps = {
  train: defineStep({
    summary: 'Train a classifier',
    options: trainOptions,
    outputs: ({ name }) => [name],
    alsoReads: trainedMembers,
    load: () => import('./train.js'),
  }),
  evaluate: defineStep({
    summary: 'Score classifiers on labelled posts, beside trivial baselines',
    options: evaluateOptions,
    outputs: (options) => [evaluationName(options)],
    alsoReads: comparedClassifiers,
    replaces: true,
    load: () => import('./evaluate.js'),
  }),
  predict: defineStep({
    summary: 'Classify posts, a line for each',
    options: predictOptions,
    load: () => import('./predict.js'),
  }),
};
