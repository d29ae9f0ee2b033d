import { defineStep } from '../core/step.js';
import {
  exportOptions,
  fetchOptions,
  importOptions,
  listOptions,
  mergeOptions,
  removeOptions,
  selectOptions,
  showOptions,
  splitOptions,
} from './options.js';
import { plannedParts } from './parts.js';

export const dataSteps = {
  import: defineStep({
    summary: 'Read posts from a file, or a classifier from its folder',
    options: importOptions,
    outputs: ({ name }) => [name],
    load: () => import('./import.js'),
  }),
  fetch: defineStep({
    summary: 'Get a catalogue dataset or a bundled one',
    options: fetchOptions,
    outputs: ({ source, name }) => [name ?? source],
    load: () => import('./fetch.js'),
  }),
  list: defineStep({ summary: 'List what the workspace holds', options: listOptions, load: () => import('./list.js') }),
  show: defineStep({
    summary: 'Show what an item holds and how it was made',
    options: showOptions,
    load: () => import('./show.js'),
  }),
  remove: defineStep({
    summary: 'Erase an item, and list what else holds its text',
    options: removeOptions,
    load: () => import('./remove.js'),
  }),
  split: defineStep({
    summary: 'Divide a dataset into train, development and test parts',
    options: splitOptions,
    outputs: (options) => plannedParts(options).map(({ name }) => name),
    load: () => import('./split.js'),
  }),
  merge: defineStep({
    summary: 'Join datasets into one',
    options: mergeOptions,
    outputs: ({ name }) => [name],
    load: () => import('./merge.js'),
  }),
  select: defineStep({
    summary: 'Make a dataset from some of the samples of another',
    options: selectOptions,
    outputs: ({ name }) => [name],
    load: () => import('./select.js'),
  }),
  export: defineStep({
    summary: 'Write a dataset, classifier or study to a file or folder',
    options: exportOptions,
    load: () => import('./export.js'),
  }),
};
