import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Failure } from '../../src/base/errors.js';
import { unwatched } from '../../src/base/work.js';
import { Chunker } from '../../src/neural/encoder/chunks.js';
import { DEFAULT_EMBEDDING_MODEL } from '../../src/neural/encoder/embed.js';
import { fetchModel } from '../../src/neural/hub.js';
import { Weights } from '../../src/neural/safetensors.js';
import { scratchFolder } from '../support/workspace.js';
import { tinyModel } from './fixtures.js';

const { folder } = tinyModel('deberta-published');

test('pytorch_model.bin gives the same weights as safetensors', async () => {
  const contents = (model) => new Map([...Weights.of(model)].map(([name, { shape, read }]) => [name, [shape, read()]]));
  expect(contents(await fetchModel(folder, ['deberta-v2'], unwatched))).toEqual(contents(tinyModel('deberta-v3')));
});

test('a cut-off pytorch_model.bin is refused by name', async () => {
  const copy = scratchFolder();
  cpSync(folder, copy, { recursive: true });
  const bytes = readFileSync(join(folder, 'pytorch_model.bin'));
  const property = fc.property(fc.nat(bytes.length - 10), (length) => {
    writeFileSync(join(copy, 'pytorch_model.bin'), bytes.subarray(0, length));
    const read = () => Weights.of({ name: copy, folder: copy });
    expect(read).toThrow(Failure);
    expect(read).toThrow(/pytorch_model.bin is damaged/);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test('spm.model gives the tokens of transformers', () => {
  const { texts, tokens, mask } = JSON.parse(readFileSync(`${folder}.json`, 'utf8'));
  const chunker = new Chunker(tinyModel('deberta-published'), 100);
  expect(texts.map((text) => [...chunker.chunks(text)[0]])).toEqual(tokens);
  expect(chunker.tokenizer.id('[MASK]')).toBe(mask);
});

test('vocab.txt gives the tokens of transformers, with either line ending', async () => {
  const { texts, tokens } = JSON.parse(readFileSync(join(folder, '..', 'minilm.json'), 'utf8'));
  const minilm = await fetchModel(DEFAULT_EMBEDDING_MODEL, ['bert'], unwatched);
  const { vocab } = JSON.parse(readFileSync(join(minilm.folder, 'tokenizer.json'), 'utf8')).model;
  const lines = Object.keys(vocab).sort((first, second) => vocab[first] - vocab[second]);
  for (const ending of ['\n', '\r\n']) {
    const model = { name: 'older', folder: scratchFolder() };
    writeFileSync(join(model.folder, 'vocab.txt'), lines.join(ending) + ending);
    const chunker = new Chunker(model, 100);
    expect(texts.map((text) => [...chunker.chunks(text)[0]])).toEqual(tokens);
  }
});
