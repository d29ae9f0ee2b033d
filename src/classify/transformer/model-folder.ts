/** Writes the result of fine-tuning as the folder that `save_pretrained` would. */
import { existsSync } from 'node:fs';
import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { readCheckpoint, wordTableName } from '../../neural/encoder/checkpoint.js';
import { type ModelFiles, readModelJson } from '../../neural/hub.js';
import { type Weight, Weights, writeSafetensors } from '../../neural/safetensors.js';
import type { FineTuned } from '../../neural/training/job.js';
import type { Calibration } from '../calibration.js';

type Json = Record<string, unknown>;

export const TOKENIZER_FILES = ['tokenizer.json', 'special_tokens_map.json'];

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
    const { name, read } = weight;
    if (name === wordTableName(family)) return withEveryWord(original.need(name), weight, result);
    if (name === `${output}.weight`) return { ...weight, read: () => read().map((value) => value * scale) };
    if (name !== `${output}.bias`) return { ...weight, shape: original.get(name)?.shape ?? weight.shape };
    return { ...weight, read: () => read().map((value, label) => value * scale + (offsets[label] ?? RULED_OUT)) };
  };

  await mkdir(folder, { recursive: true });
  await writeSafetensors(join(folder, 'model.safetensors'), [...trained.values()].map(finished));
  for (const file of TOKENIZER_FILES) {
    if (existsSync(join(pretrained.folder, file))) await copyFile(join(pretrained.folder, file), join(folder, file));
  }
  const write = (file: string, value: Json): Promise<void> =>
    writeFile(join(folder, file), JSON.stringify(value, null, 2));
  const { name_or_path, special_tokens_map_file, ...tokenizerSettings } = readModelJson(
    pretrained,
    'tokenizer_config.json',
    z.looseObject({}),
  );
  await write('tokenizer_config.json', { ...tokenizerSettings, model_max_length: result.window });
  // Without a stated precision, transformers takes that of the weights.
  const { torch_dtype, dtype, ...config } = withLabels(readConfig(pretrained), labels);
  await write('config.json', { ...config, architectures: [`${family.className}ForSequenceClassification`] });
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
  return { ...whole, read };
}
