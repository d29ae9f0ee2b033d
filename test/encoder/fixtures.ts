import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { packagePath } from '../../src/base/paths.js';
import { readCheckpoint } from '../../src/neural/encoder/checkpoint.js';
import { Weights } from '../../src/neural/safetensors.js';

/** Set it to `gpu` to hold a GPU to the same references. */
export const DEVICE = process.env.UNDERSTUDY_TEST_DEVICE ?? 'cpu';

export const FIXTURE_FAMILIES = ['bert', 'distilbert', 'roberta', 'albert', 'mpnet', 'deberta-v2', 'deberta-v3'];

export const inputs = JSON.parse(readFileSync(packagePath('test/fixtures/encoder/inputs.json'), 'utf8'));
export const sequences = inputs.sequences.map((ids) => Int32Array.from(ids));

export function tinyModel(family) {
  const folder = packagePath('test/fixtures/encoder', family);
  return { name: folder, folder, revision: family };
}

export function withDropout(family, rate) {
  const checkpoint = readCheckpoint(tinyModel(family));
  const rates = { hidden_dropout_prob: rate, attention_probs_dropout_prob: rate, classifier_dropout: rate };
  return { ...checkpoint, config: { ...checkpoint.config, ...rates } };
}

/** What PyTorch computed. */
export function reference(family, name) {
  return new Weights(family, [packagePath('test/fixtures/encoder', `${family}.safetensors`)]).need(name).read();
}

export function flat(arrays) {
  return [...arrays].flatMap((array) => [...array]);
}

export function expectClose(actual, expected, tolerance) {
  expect(actual.length).toBe(expected.length);
  expect(Math.max(...Array.from(actual, (value, index) => Math.abs(value - expected[index])))).toBeLessThan(tolerance);
}
