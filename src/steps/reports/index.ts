import { z } from 'zod';
import { naming, newName, positional } from '../core/options.js';
import { defineStep, stepOptions } from '../core/step.js';

export const auditOptions = stepOptions({
  dataset: positional(naming('dataset', 'the synthetic set to examine')),
  against: naming('dataset', 'real posts to compare it with').optional(),
  name: newName('name of the saved audit (default: DATASET-audit)').optional(),
});

export function auditName({ dataset, name }: z.output<typeof auditOptions>): string {
  return name ?? `${dataset}-audit`;
}

export const reportOptions = stepOptions({
  name: positional(naming('item', 'a study, audit, evaluation or dataset')),
  to: naming('output', 'a .html page, .md text, .tex tables or one .csv table'),
  table: z.string().min(1).optional().describe('the table for .csv (default: the first) or .tex (default: all)'),
});

export const verifyOptions = stepOptions({
  name: positional(naming('item', 'a dataset or study')),
  digest: z.string().min(1).optional().describe('fail unless it has this digest'),
});

export const reportSteps = {
  audit: defineStep({
    summary: "Find a synthetic set's gaps, sameness, shortcuts and copies",
    options: auditOptions,
    outputs: (options) => [auditName(options)],
    replaces: true,
    load: () => import('./audit.js'),
  }),
  report: defineStep({
    summary: "Write a result as a page or tables, or a dataset's card",
    options: reportOptions,
    load: () => import('./report.js'),
  }),
  verify: defineStep({
    summary: "Check that a dataset's posts, or a study's figures, are the same as someone else's",
    options: verifyOptions,
    load: () => import('./verify.js'),
  }),
};
