import { augmentationSteps } from './augmentation/index.js';
import { classifierSteps } from './classifiers/index.js';
import type { Step } from './core/step.js';
import { dataSteps } from './data/index.js';
import { experimentSteps, workerSteps } from './experiments/index.js';
import { filteringSteps } from './filtering/index.js';
import { doctorSteps, generationSteps } from './generation/index.js';
import { recipeSteps } from './recipes/index.js';
import { reportSteps } from './reports/index.js';
import { reviewSteps } from './review/index.js';
import { tuningSteps } from './tuning/index.js';

export const steps = {
  ...dataSteps,
  ...generationSteps,
  ...augmentationSteps,
  ...filteringSteps,
  ...reviewSteps,
  ...classifierSteps,
  ...tuningSteps,
  ...experimentSteps,
  ...reportSteps,
  ...recipeSteps,
  ...doctorSteps,
  ...workerSteps,
};

/** The steps under the headings that help, menus and the reference show. */
export const stepGroups: Readonly<Record<string, Readonly<Record<string, Step>>>> = {
  Data: dataSteps,
  'Synthetic text': { ...generationSteps, ...augmentationSteps, ...filteringSteps, ...reviewSteps },
  Classifiers: { ...classifierSteps, ...tuningSteps },
  Experiments: { ...experimentSteps, ...reportSteps },
  Workflows: { ...recipeSteps, ...doctorSteps, ...workerSteps },
};

export const stepsByName: ReadonlyMap<string, Step> = new Map(Object.entries(steps));
