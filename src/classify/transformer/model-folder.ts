/** Writes the result of fine-tuning as the folder that `save_pretrained` would. */

import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { readCheckpoint, wordTableName } from '../../neural/encoder/checkpoint.js';
import { type ModelFiles, readModelJson } from '../../neural/hub.js';
import { type Weight, Weights, writeSafetensors } from '../../neural/safetensors.js';
import { tokenizerDefinition } from '../../neural/tokenizer.js';
import type { FineTuned } from '../../neural/training/job.js';
import type { Calibration } from '../calibration.js';

type Json = Record<string, unknown>;

/** The logit of a label that training lacked. Its probability is exactly 0, and no arithmetic overflows. */
const RULED_OUT = -1e4;

export function readConfig(model: ModelFiles): Json {
  return readModelJson(model, 'config.json', z.looseObject({}));
}

/** It drops `_name_or_path`, which may be a path on someone's machine. */
export function withLabels(
  { _name_or_path, num_labels, _num_labels, ...config }: Json,
  labels: readonly string[],
): Json {
  return {
    ...config,
    id2label: { ...labels },
    label2id: Object.fromEntries(labels.map((label, index) => [label, index])),
    problem_type: 'single_label_classification',
  };
}

/** The calibration goes into the last layer, so that any program which loads the folder gets the same probabilities. */
export async function writeModelFolder(
  folder: string,
  pretrained: ModelFiles,
  result: FineTuned,
  labels: readonly string[],
  { scale, offsets }: Calibration,
): Promise<void> {
  const { family, weights: original } = readCheckpoint(pretrained);
  const trained = new Weights(pretrained.name, [result.path]);
  const { output } = family.classifier;
  const finished = (weight: Weight): Weight => {
    const { name, shape, read } = weight;
    if (name === wordTableName(family)) return withEveryWord(original.need(name), weight, result);
    if (name === `${output}.weight`) return { name, shape, read: () => read().map((value) => value * scale) };
    // Training reads a convolution's kernel as a matrix, so the shape is the original's.
    if (name !== `${output}.bias`) return { name, shape: original.get(name)?.shape ?? shape, read };
    return { name, shape, read: () => read().map((value, label) => value * scale + (offsets[label] ?? RULED_OUT)) };
  };

  await mkdir(folder, { recursive: true });
  await writeSafetensors(join(folder, 'model.safetensors'), [...trained.values()].map(finished));
  await writeTokenizer(folder, pretrained, { model_max_length: result.window });
  // Without a stated precision, transformers takes that of the weights.
  const { torch_dtype, dtype, ...config } = withLabels(readConfig(pretrained), labels);
  await writeJson(join(folder, 'config.json'), {
    ...config,
    architectures: [`${family.className}ForSequenceClassification`],
  });
}

export async function writeTokenizer(folder: string, model: ModelFiles, changes: Json = {}): Promise<void> {
  const read = (file: string): Json => readModelJson(model, file, z.looseObject({}));
  const { name_or_path, special_tokens_map_file, tokenizer_file, ...settings } = read('tokenizer_config.json');
  await writeJson(join(folder, 'tokenizer_config.json'), { ...settings, ...changes });
  await writeJson(join(folder, 'special_tokens_map.json'), read('special_tokens_map.json'));
  await writeFile(join(folder, 'tokenizer.json'), JSON.stringify(tokenizerDefinition(model)));
}

export function writeJson(path: string, value: Json): Promise<void> {
  return writeFile(path, JSON.stringify(value, null, 2));
}

function withEveryWord(whole: Weight, trained: Weight, { words, unusedWordScale }: FineTuned): Weight {
  const width = whole.shape[1]!;
  const read = (): Float32Array => {
    const table = whole.read();
    for (let index = 0; index < table.length; index++) table[index]! *= unusedWordScale;
    const rows = trained.read();
    for (const [row, word] of words.entries()) table.set(rows.subarray(row * width, (row + 1) * width), word * width);
    return table;
  };
  return { name: whole.name, shape: whole.shape, read };
}
