import { z } from 'zod';
import { CHILD_RULES, OPTIONAL_CHECKS } from '../../filter/checks.js';
import { ARTICLE_FORMATS } from '../../text/article/formats.js';
import { naming, newName, positional, toggle } from '../core/options.js';
import { defineStep, stepOptions } from '../core/step.js';
import { fileOptions } from '../data/file-options.js';

export const filterOptions = stepOptions({
  dataset: positional(naming('dataset', 'the dataset to filter')),
  name: newName('the name of the filtered dataset'),
  children: z
    .enum(CHILD_RULES)
    .default('verdict')
    .describe(
      "augmented children to keep: those with their parent's pattern verdict, pattern-positive ones, or no test",
    ),
  examples: naming(
    'dataset',
    "also drop generated text that copies from this dataset, beside its prompts' own examples",
  ).optional(),
  drop: z.array(naming('file', 'also drop synthetic text that these pattern packs match')).default([]),
  skip: z.array(z.enum(OPTIONAL_CHECKS)).default([]).describe('checks to leave out'),
});

export const screenOptions = stepOptions({
  file: positional(naming('file', 'an article as text, Markdown or HTML, or - for standard input').default('-')),
  format: z.enum(ARTICLE_FORMATS).optional().describe("the article's format, if its name does not say"),
  encoding: fileOptions.encoding,
  classifier: naming('classifier', 'a classifier on the method scheme, to decide in place of the patterns').optional(),
  pack: naming('file', 'the pattern pack: a bundled name or a YAML file').default('method'),
  fail: toggle('exit with status 1 if any sentence describes a method'),
});

export const filteringSteps = {
  filter: defineStep({
    summary: 'Drop duplicates, refusals, copies and unsafe text, and show what went where',
    options: filterOptions,
    outputs: ({ name }) => [name],
    load: () => import('./filter.js'),
  }),
  screen: defineStep({
    summary: 'Find the sentences of an article that describe a suicide method',
    options: screenOptions,
    load: () => import('./screen.js'),
  }),
};
