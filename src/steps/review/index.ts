import { z } from 'zod';
import { naming, newName, positional, toggle } from '../core/options.js';
import { defineStep, stepOptions } from '../core/step.js';

export const reviewOptions = stepOptions({
  dataset: positional(naming('dataset', 'the dataset to review')),
  reviewer: z.string().trim().min(1).max(80).optional().describe('who is answering; by default, your login name'),
  count: z.int().min(1).optional().describe('only the first so many posts of the queue; a packet holds 100 by default'),
  suspects: toggle('review the likely label errors, and not the random spot check'),
  questionnaire: z
    .string()
    .min(1)
    .optional()
    .describe('`labels`, `cascade` or a YAML file; by default, the one in use, or else `labels`'),
  scheme: naming('scheme', "which of a questionnaire's schemes to report and apply, if not the dataset's").optional(),
  tolerance: z.number().gt(0).lt(1).default(0.1).describe('the rate of label errors that you would accept'),
  unblind: toggle("show the intended label and others' answers first; such answers stay out of the statistics"),
  breakMinutes: z.number().positive().default(20).describe('suggest a break after this many minutes'),
  packet: naming('output', 'write an offline HTML page, for a reviewer who has only a browser').optional(),
  includeReal: toggle("allow real people's text in the packet"),
  answers: z.array(naming('file', 'read the files that packets have saved')).min(1).optional(),
  decide: z.array(z.string()).optional().meta({
    description: 'answer from a script: a label, not-believable, unsafe, skipped or undo',
    repeated: true,
    placeholder: 'ID=ANSWER',
  }),
  status: toggle('show the error rate, agreement and disputes'),
  adjudicate: toggle('settle the posts on which reviewers disagree'),
  apply: newName('make a new dataset with the decisions applied').optional(),
  reviewedOnly: toggle('with --apply: keep only the posts that reviewers labelled, as for a test set'),
});

export type ReviewOptions = z.output<typeof reviewOptions>;

/** The options that each do one job, in place of a sitting. */
export const REVIEW_JOBS = ['packet', 'answers', 'decide', 'status', 'apply'] as const;

export const reviewSteps = {
  review: defineStep({
    summary: 'Check labels blind, alone or with others, and apply the decisions',
    options: reviewOptions,
    load: () => import('./review.js'),
  }),
};
