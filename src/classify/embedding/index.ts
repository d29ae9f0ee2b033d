import { Random } from '../../base/random.js';
import type { Work } from '../../base/work.js';
import { labelsOf, type Scheme } from '../../corpus/scheme.js';
import { DEFAULT_EMBEDDING_MODEL } from '../../neural/encoder/embed.js';
import { ENCODER_TYPES } from '../../neural/encoder/families.js';
import { fetchModel } from '../../neural/hub.js';
import { packPath, readPackFile } from '../../patterns/pack-file.js';
import { fitCalibration } from '../calibration.js';
import type { Classifier, Learner, LearnerSettings } from '../learner.js';
import { weightByLabel } from '../weights.js';
import { adapt } from './adapt.js';
import { EmbeddingClassifier, schemeScores } from './classifier.js';
import { Features } from './features.js';
import { scoresOf } from './linear-model.js';
import { MEASURE_SETTINGS } from './measures.js';
import { fitMix } from './mix.js';

/** More unlabelled posts than this change the fit too little to be worth embedding. */
const MOST_UNLABELLED = 2000;

/** Logistic regression over a sentence encoder. It fits with the labels balanced, and applies their cost afterwards. */
export function embeddingLearner(
  { cacheFolder, noPatterns }: LearnerSettings,
  encoder = DEFAULT_EMBEDDING_MODEL,
): Learner {
  const opened = new Map<string | undefined, Features>();
  const featuresFor = async (scheme: Scheme, work: Work): Promise<Features> => {
    const pack = noPatterns ? undefined : scheme.patterns;
    if (!opened.has(pack)) {
      const { name, revision } = await fetchModel(encoder, ENCODER_TYPES, work);
      const patterns = pack === undefined ? null : readPackFile(packPath(pack));
      opened.set(pack, new Features({ encoder: name, revision, patterns, measures: MEASURE_SETTINGS }, cacheFolder));
    }
    return opened.get(pack)!;
  };

  return {
    async check(work): Promise<void> {
      await fetchModel(encoder, ENCODER_TYPES, work);
    },

    async prepare(texts, scheme, work): Promise<void> {
      await (await featuresFor(scheme, work)).rowsOf(texts, work);
    },

    async fit({ scheme, examples, validation, unlabelled }, context): Promise<Classifier> {
      const { seed } = context;
      const features = await featuresFor(scheme, context);
      const totals = weightByLabel(examples);
      const labels = labelsOf(scheme);
      const trained = labels.filter((label) => totals.has(label));

      const rows = await features.rowsOf(
        examples.map(({ text }) => text),
        context,
      );
      const points = examples.map(({ label, weight, group, real }, index) => ({
        row: rows[index]!,
        label: trained.indexOf(label),
        weight,
        group,
        real,
      }));
      let model = fitMix(points, trained.length, seed, features.recipe.patterns ? rows[0]!.length - 1 : undefined);
      if (unlabelled.length > 0) {
        const sampled = new Random(seed, 'unlabelled').shuffled(unlabelled).slice(0, MOST_UNLABELLED);
        const realLabels = examples.filter(({ real }) => real).length;
        model = adapt(model, await features.rowsOf(sampled, context), trained.length, realLabels);
      }

      const isTrained = labels.map((label) => totals.has(label));
      const validationRows = await features.rowsOf(
        validation.map(({ text }) => text),
        context,
      );
      const heldOut = validation.map(({ label, weight }, index) => ({
        scores: schemeScores(scoresOf(model, validationRows[index]!), isTrained),
        label: labels.indexOf(label),
        weight,
      }));
      const calibration = fitCalibration(
        heldOut,
        labels.map((label) => totals.get(label) ?? 0),
        1,
      );
      return new EmbeddingClassifier(scheme, features, model, calibration);
    },
  };
}
