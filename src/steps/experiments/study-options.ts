import { z } from 'zod';
import { DEFAULT_LEARNER } from '../../classify/learner-spec.js';
import { learningOptions } from '../classifiers/index.js';
import { jobOptions } from '../core/job-options.js';
import { naming, newName, toggle } from '../core/options.js';
import { stepOptions } from '../core/step.js';
import { modelOptions } from '../generation/model-options.js';

const sizes = z
  .array(z.string().regex(/^(\d+|\d+(\.\d+)?%|all)$/, 'a size is a count, a share such as 10%, or all'))
  .min(1);

export const studyOptions = stepOptions({
  name: newName('name of the study'),
  synthetic: z.array(naming('dataset', 'the synthetic sets to try')).min(1),
  real: naming('dataset', 'labelled real posts to draw training posts from'),
  test: z.array(naming('dataset', 'the sets to score on, real or synthetic')).min(1),
  learner: z
    .array(naming('learner', "learners to try; join a committee's members with +"))
    .min(1)
    .default([DEFAULT_LEARNER]),
  realSizes: sizes.optional().meta({
    description: 'counts or shares of the real posts (default: 10 to 1000, and all)',
    placeholder: '50,10%,all',
  }),
  syntheticSizes: sizes
    .default(['25%', '50%', 'all'])
    .meta({ description: 'counts or shares of each synthetic set; mixes use the largest', placeholder: '100,50%,all' }),
  repeats: z.int().min(1).max(100).default(5).describe('draws of the posts for each row, each with its own seed'),
  noAdapt: toggle("do not give every row the real posts' unlabelled text"),
  ...learningOptions,
  zeroShot: toggle('also ask --model to label the test posts, as a baseline'),
  ...modelOptions,
  ...jobOptions,
});
