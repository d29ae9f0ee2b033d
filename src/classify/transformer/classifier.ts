import { existsSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { range } from '../../base/collections.js';
import type { Work } from '../../base/work.js';
import { labelsOf, type Scheme } from '../../corpus/scheme.js';
import { readCheckpoint } from '../../neural/encoder/checkpoint.js';
import type { Device } from '../../neural/encoder/device.js';
import { ENCODER_TYPES } from '../../neural/encoder/families.js';
import { acrossCores } from '../../neural/encoder/pool.js';
import { portableGraph, writeOnnx } from '../../neural/encoder/portable.js';
import { fetchModel, type ModelFiles, readModelJson, weightFiles } from '../../neural/hub.js';
import { cleanText } from '../../text/clean.js';
import { calibrated } from '../calibration.js';
import type { Classifier, ClassifierLoader } from '../learner.js';
import { readConfig, withLabels, writeJson, writeTokenizer } from './model-folder.js';

/** A fine-tuned encoder. Its folder is an ordinary Hugging Face one, with the scheme's labels in config.json. */
export class TransformerClassifier implements Classifier {
  readonly kind = 'transformer';

  /** `outputs` names the label of each of the model's logits. An imported model may have several for one label. */
  constructor(
    readonly scheme: Scheme,
    private readonly model: ModelFiles,
    private readonly outputs: readonly string[],
    private readonly device: Device = 'cpu',
  ) {}

  async probabilities(texts: readonly string[], work: Work): Promise<number[][]> {
    const { model, device, outputs } = this;
    const logits = await acrossCores(
      texts.map(cleanText),
      {
        task: 'Classifying',
        mostProcesses: device === 'gpu' ? 1 : undefined,
        textOf: (text) => text,
        run: (host, slice) => host.call('score', { model, texts: slice, device }, work),
      },
      work,
    );
    const labels = labelsOf(this.scheme);
    const softmax = { scale: 1, offsets: outputs.map(() => 0) };
    return logits.map((row) => {
      const shares = calibrated([...row], softmax);
      return labels.map((label) => shares.reduce((total, share, at) => total + (outputs[at] === label ? share : 0), 0));
    });
  }

  async save(folder: string): Promise<void> {
    const { model, outputs } = this;
    for (const file of [...weightFiles(model), 'model.safetensors.index.json']) {
      if (existsSync(join(model.folder, file))) await copyFile(join(model.folder, file), join(folder, file));
    }
    await writeTokenizer(folder, model);
    await writeJson(join(folder, 'config.json'), withLabels(readConfig(model), outputs));
  }

  finishExport(work: Work): Promise<void> {
    return writeOnnx(this.model, work);
  }
}

/** The names that a folder gives its logits. It is refused unless it has every weight of a single-label classifier. */
export function outputsOf(model: ModelFiles): string[] {
  const checkpoint = readCheckpoint(model);
  portableGraph(checkpoint);
  const { id2label = {} } = readModelJson(
    model,
    'config.json',
    z.object({
      id2label: z.record(z.string(), z.coerce.string()).optional(),
      problem_type: z.literal('single_label_classification').nullish(),
    }),
  );
  const count = checkpoint.weights.need(`${checkpoint.family.classifier.output}.weight`).shape[0]!;
  return range(count).map((output) => id2label[output] ?? `LABEL_${output}`);
}

export const loadTransformerClassifier: ClassifierLoader = async (folder, scheme, work, device) => {
  const model = await fetchModel(folder, ENCODER_TYPES, work);
  const outputs = outputsOf(model);
  if (outputs.some((label) => !labelsOf(scheme).includes(label)))
    throw new Error('its labels are not those of its scheme');
  return new TransformerClassifier(scheme, model, outputs, device);
};
