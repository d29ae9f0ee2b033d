import { z } from 'zod';
import { naming, newName, positional, toggle } from '../core/options.js';
import { stepOptions } from '../core/step.js';
import { fileOptions } from './file-options.js';

function anyOf(description: string): z.ZodOptional<z.ZodArray<z.ZodString>> {
  return z.array(z.string().min(1)).optional().describe(description);
}

export const importOptions = stepOptions({
  file: positional(
    naming(
      'file',
      'a file of posts, or a folder: of UMD, an exported dataset or a classifier (exported, or from Hugging Face)',
    ),
  ),
  name: newName('what to call it'),
  label: naming('column', 'the column of labels').optional(),
  group: naming('column', 'the column of authors or articles, which a split never divides').optional(),
  split: naming('column', 'a column of train, dev and test: also makes NAME-train and so on').optional(),
  scheme: naming('scheme', 'the label scheme, by name or file; by default, the one that fits the labels').optional(),
  map: z
    .array(z.string())
    .default([])
    .meta({ description: 'read one label as another, or as `skip`', repeated: true, placeholder: 'FROM=TO' }),
  unlabelled: toggle('ignore any label column'),
  ungrouped: toggle('ignore a column that is named like one of authors, but is not'),
  synthetic: toggle('a model wrote these posts'),
  ...fileOptions,
});

export const fetchOptions = stepOptions({
  source: positional(newName('cssrs500 or sdcnl (downloaded); starter, challenge, news-train or news-test (bundled)')),
  name: newName('what to call it, if not by its own name').optional(),
  catalogue: naming('file', 'a catalogue of your own, in place of the bundled one').optional(),
});

export const listOptions = stepOptions({});

export const showOptions = stepOptions({ name: positional(naming('item', 'a dataset, classifier or result')) });

export const removeOptions = stepOptions({
  name: positional(naming('item', 'a dataset, classifier, result or unfinished run')),
  cascade: toggle('also erase everything else that holds its text'),
  dryRun: toggle('only say what would go'),
});

export const splitOptions = stepOptions({
  dataset: positional(naming('dataset', 'the dataset to divide')),
  test: z.number().min(0).lt(1).default(0.2).describe('the share for the test part'),
  dev: z.number().min(0).lt(1).default(0.1).describe('the share for the development part; 0 for none'),
  name: newName("what the parts' names start with, if not the dataset's").optional(),
});

export const mergeOptions = stepOptions({
  datasets: positional(z.array(naming('dataset', 'the datasets to join')).min(1)),
  name: newName('the new dataset'),
});

export const selectOptions = stepOptions({
  dataset: positional(naming('dataset', 'the dataset to select from')),
  name: newName('the new dataset'),
  label: anyOf('only these labels'),
  topic: anyOf('only these topics'),
  origin: z
    .array(z.enum(['real', 'generated', 'augmented']))
    .optional()
    .describe('only these origins'),
  tag: anyOf('only samples with one of these tags'),
  search: z.string().optional().describe('only posts that hold all these words'),
  longerThan: z.int().min(0).optional().describe('only posts of more than this many characters'),
  noLongerThan: z.int().min(1).optional().describe('only posts of at most this many characters'),
  dropped: anyOf('take the samples that were dropped for these reasons, in place of the kept ones'),
  restore: anyOf('also take back the dropped samples with these ids'),
  count: z.int().min(1).optional().describe('draw this many at random, keeping the shares of the labels'),
});

export const exportOptions = stepOptions({
  name: positional(naming('item', 'a dataset, classifier or study')),
  to: naming('output', 'a folder, or for a dataset also a .jsonl, .csv or .parquet file'),
  includeReal: toggle("allow real people's text, and text derived from it, to leave the workspace"),
});
