import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { digest } from '../../base/digest.js';
import { packagePath } from '../../base/paths.js';
import { labelsOf } from '../../corpus/scheme.js';
import { splitGrouped } from '../../corpus/splits.js';
import { ENCODER_TYPES } from '../../neural/encoder/families.js';
import { Host } from '../../neural/host.js';
import { fetchModel } from '../../neural/hub.js';
import type { FineTuned, FineTuningSettings, TrainingText } from '../../neural/training/job.js';
import { cleanText } from '../../text/clean.js';
import { type Calibration, fitCalibration } from '../calibration.js';
import type { Classifier, Example, Learner, TrainingData } from '../learner.js';
import { weightByLabel } from '../weights.js';
import { loadTransformerClassifier } from './classifier.js';
import { writeModelFolder } from './model-folder.js';
import { inFolder } from './scratch.js';

type TrainingHost = Host<typeof import('../../neural/training/fine-tune.js')>;

const HELD_OUT_SHARE = 0.1;
const MOST_HELD_OUT = 500;
/** Fewer would choose the epoch by chance, and cost training posts that a small dataset cannot spare. */
const FEWEST_HELD_OUT = 50;

/** Fine-tunes the whole of an encoder, named as on the Hugging Face hub or by its folder. */
export function transformerLearner(name: string, given: FineTuningSettings): Learner {
  const { epochs, learningRate, batchSize, dropout, window, patience, device } = given;
  const settings = { epochs, learningRate, batchSize, dropout, window, patience, device };
  return {
    async check(work): Promise<void> {
      const model = await fetchModel(name, ENCODER_TYPES, work);
      await inChild((host) => host.call('checkModel', { model, settings }, work));
    },

    async fit(data, context): Promise<Classifier> {
      const model = await fetchModel(name, ENCODER_TYPES, context);
      const labels = labelsOf(data.scheme);
      const [examples, heldOut] = withValidation(data, context.seed);
      const textOf = ({ text, label, weight }: Example): TrainingText => ({
        text: cleanText(text),
        label: labels.indexOf(label),
        weight,
      });
      const [texts, validation] = [examples.map(textOf), heldOut.map(textOf)];
      const task = { model, labelCount: labels.length, texts, validation, settings, seed: context.seed };

      return inFolder(context, async (parent) => {
        // A checkpoint belongs to exactly this work, so that a model which has changed is never mixed with it.
        const folder = join(parent, digest(task));
        const result = await inChild((host) =>
          host.call('fineTune', { ...task, folder: join(folder, 'training') }, context),
        );
        const calibration = calibrationOf(result, validation, examples, labels);
        await writeModelFolder(join(folder, 'model'), model, result, labels, calibration);
        await rm(join(folder, 'training'), { recursive: true });
        return loadTransformerClassifier(join(folder, 'model'), data.scheme, context, device);
      });
    },
  };
}

function withValidation(
  { examples, validation }: TrainingData,
  seed: number,
): [readonly Example[], readonly Example[]] {
  const share = Math.min(HELD_OUT_SHARE, MOST_HELD_OUT / examples.length);
  if (validation.length > 0 || share * examples.length < FEWEST_HELD_OUT) return [examples, validation];
  const [kept, held] = splitGrouped(examples, [1 - share, share], seed);
  const labelCount = weightByLabel(examples).size;
  const bothHaveEveryLabel = [kept, held].every((part) => weightByLabel(part).size === labelCount);
  return bothHaveEveryLabel && held.length <= 2 * share * examples.length ? [kept, held] : [examples, []];
}

async function inChild<Result>(use: (host: TrainingHost) => Promise<Result>): Promise<Result> {
  const host: TrainingHost = new Host(packagePath('dist/neural/training/fine-tune.js'));
  try {
    return await use(host);
  } finally {
    host.close();
  }
}

/** The logits already hold each label's share of the training weight, which calibration expects to add itself. */
function calibrationOf(
  { validationLogits }: FineTuned,
  validation: readonly TrainingText[],
  examples: readonly Example[],
  labels: readonly string[],
): Calibration {
  const totals = weightByLabel(examples);
  const weights = labels.map((label) => totals.get(label) ?? 0);
  const priors = fitCalibration([], weights, 1).offsets.map((offset) => offset ?? 0);
  const heldOut = validation.map(({ label, weight }, index) => ({
    scores: validationLogits[index]!.map((logit, each) => logit - priors[each]!),
    label,
    weight,
  }));
  const { scale, offsets } = fitCalibration(heldOut, weights, 1);
  return { scale, offsets: offsets.map((offset, each) => (offset === null ? null : offset - scale * priors[each]!)) };
}
