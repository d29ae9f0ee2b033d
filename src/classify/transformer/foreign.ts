/** Classifiers that were fine-tuned elsewhere and saved with `save_pretrained`. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Tally } from '../../base/collections.js';
import { UsageError } from '../../base/errors.js';
import type { Work } from '../../base/work.js';
import { mapLabels } from '../../corpus/import/labels.js';
import { labelsOf, type Scheme } from '../../corpus/scheme.js';
import { readCheckpoint } from '../../neural/encoder/checkpoint.js';
import { chunkerFor } from '../../neural/encoder/chunks.js';
import { ENCODER_TYPES } from '../../neural/encoder/families.js';
import { fetchModel } from '../../neural/hub.js';
import type { Classifier } from '../learner.js';
import { outputsOf, TransformerClassifier } from './classifier.js';

export function holdsHuggingFaceModel(folder: string): boolean {
  return existsSync(join(folder, 'config.json'));
}

/** The model's labels are read as those of a dataset are: by their spelling, and through `map`. */
export async function openForeignClassifier(
  folder: string,
  asked: Scheme | undefined,
  map: ReadonlyMap<string, string>,
  work: Work,
): Promise<Classifier> {
  const model = await fetchModel(folder, ENCODER_TYPES, work);
  const checkpoint = readCheckpoint(model);
  const { family, weights } = checkpoint;
  if (!weights.has(`${family.classifier.output}.weight`)) {
    throw new UsageError(`${folder} is not fine-tuned to classify. To train it, use --learner transformer:${folder}.`);
  }
  // A tokenizer that does not fit is better found now than at the first prediction.
  chunkerFor(model, checkpoint);
  const names = outputsOf(model);
  const { scheme, labels } = mapLabels(Tally.of(names), asked, map);
  const unknown = names.filter((name) => !labels.get(name));
  if (unknown.length > 0) {
    const flags = unknown.map((name) => `--map ${JSON.stringify(`${name}=LABEL`)}`).join(' ');
    throw new UsageError(
      `Say what the outputs of ${folder} mean: add ${flags}, where LABEL is one of ${labelsOf(scheme).join(', ')}. ` +
        'Or choose another --scheme.',
    );
  }
  const outputs = names.map((name) => labels.get(name)!);
  if (new Set(outputs).size < 2)
    throw new UsageError(`${folder} would always answer "${outputs[0]}". It needs two labels.`);
  work.emit({
    type: 'note',
    message: `Outputs read as: ${names.map((name, at) => `${name} = ${outputs[at]}`).join(', ')}.`,
  });
  return new TransformerClassifier(scheme, model, outputs);
}
