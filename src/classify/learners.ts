import { UsageError } from '../base/errors.js';
import { committeeLearner } from './committee.js';
import { embeddingLearner } from './embedding/index.js';
import type { Classifier, Learner, LearnerSettings } from './learner.js';
import { committeeMembers, LEARNER_FORMS, parseLearnerSpec } from './learner-spec.js';
import { svmLearner } from './svm/index.js';
import { transformerLearner } from './transformer/index.js';
import { weightByLabel } from './weights.js';

/** The learner for a spec such as `svm` or `committee:svm,embedding`. Nothing heavy is loaded until it fits. */
export function createLearner(spec: string, settings: LearnerSettings = {}): Learner {
  const { kind, argument } = parseLearnerSpec(spec);
  if (spec === 'svm') return needingTwoLabels(svmLearner(settings));
  if (kind === 'embedding' && argument !== '') return needingTwoLabels(embeddingLearner(settings, argument));
  if (kind === 'transformer' && argument) return needingTwoLabels(transformerLearner(argument, settings));
  if (kind === 'committee' && argument !== undefined) {
    const members = committeeMembers(spec).map((name): [string, Learner] => {
      const trained = settings.trained?.get(name);
      return [name, trained ? { fit: async () => trained } : createLearner(name, settings)];
    });
    return committeeLearner(new Map(members));
  }
  throw new UsageError(`There is no learner "${spec}". Use ${LEARNER_FORMS}.`);
}

function needingTwoLabels(learner: Learner): Learner {
  return {
    ...learner,
    async fit(data, context): Promise<Classifier> {
      const [only, another] = weightByLabel(data.examples).keys();
      if (another !== undefined) return learner.fit(data, context);
      const found = only === undefined ? 'no labelled samples' : `only the label "${only}"`;
      throw new UsageError(`The training data has ${found}. Add a dataset, so that at least two labels have samples.`);
    },
  };
}
