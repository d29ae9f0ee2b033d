import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { Tensor } from 'onnxruntime-node';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../src/base/paths.js';
import { unwatched } from '../../src/base/work.js';
import { readCheckpoint } from '../../src/neural/encoder/checkpoint.js';
import { Chunker } from '../../src/neural/encoder/chunks.js';
import { DEFAULT_EMBEDDING_MODEL, embed } from '../../src/neural/encoder/embed.js';
import { ENCODER_TYPES } from '../../src/neural/encoder/families.js';
import { maskedWords } from '../../src/neural/encoder/masked-words.js';
import { portableGraph } from '../../src/neural/encoder/portable.js';
import { openScorer } from '../../src/neural/encoder/scorer.js';
import { openWordGuesser } from '../../src/neural/encoder/word-guesser.js';
import { fetchModel } from '../../src/neural/hub.js';
import { Weights, writeSafetensors } from '../../src/neural/safetensors.js';
import { openSessionInMemory } from '../../src/neural/session.js';
import { Tokenizer } from '../../src/neural/tokenizer.js';
import { scratchFolder } from '../support/workspace.js';
import { DEVICE, expectClose, FIXTURE_FAMILIES, flat, inputs, reference, sequences, tinyModel } from './fixtures.js';

const MASK = 4;
const tiny = new Tokenizer(tinyModel('bert'));
const dot = (first, second) => first.reduce((sum, value, index) => sum + value * second[index], 0);
const spanOf = (text, word) => ({ start: text.indexOf(word), end: text.indexOf(word) + word.length });

describe.each(FIXTURE_FAMILIES)('%s', (family) => {
  test('gives the logits of PyTorch from its exported graph, on a padded batch', async () => {
    const padded = (fill) => sequences.flatMap((ids) => Array.from({ length: 20 }, (_, place) => fill(ids[place])));
    const tensor = (values) => new Tensor(BigInt64Array.from(values, BigInt), [sequences.length, 20]);
    const session = await openSessionInMemory(portableGraph(readCheckpoint(tinyModel(family))));
    const { logits } = await session.run({
      input_ids: tensor(padded((id) => id ?? 1)),
      attention_mask: tensor(padded((id) => Number(id !== undefined))),
    });
    expectClose(logits.data, reference(family, 'logits'), 2e-5);
  });

  test('predicts close to PyTorch, and the same alone as in company', async () => {
    const score = await openScorer(tinyModel(family), DEVICE);
    const together = await score(inputs.texts, unwatched);
    expectClose(flat(together), reference(family, 'logits'), DEVICE === 'cpu' ? 0.08 : 2e-5);
    for (const [index, text] of inputs.texts.entries()) {
      expect(await score([text], unwatched)).toEqual([together[index]]);
    }
  });
});

test('a close call is decided in floats', async () => {
  const model = { ...tinyModel('bert'), folder: scratchFolder() };
  cpSync(tinyModel('bert').folder, model.folder, { recursive: true });
  // Moving the output bias makes the second text a tie.
  const tie = reference('bert', 'logits').subarray(3, 6);
  const moved = (weight) => ({ ...weight, read: () => weight.read().map((bias, label) => bias - tie[label]) });
  const weights = [...Weights.of(tinyModel('bert')).values()];
  await writeSafetensors(
    join(model.folder, 'model.safetensors'),
    weights.map((weight) => (weight.name === 'classifier.bias' ? moved(weight) : weight)),
  );
  const [logits] = await (await openScorer(model, 'cpu'))([inputs.texts[1]], unwatched);
  expectClose(logits, [0, 0, 0], 1e-5);
});

describe('masked words', () => {
  test.each(['bert', 'distilbert', 'roberta'])('of %s are the likeliest whole words of PyTorch', async (family) => {
    const [text] = inputs.texts;
    const words = [...text.matchAll(/\S+/g)].map(({ 0: word, index }) => ({ start: index, end: index + word.length }));
    const spans = inputs.maskedPositions.map((position) => words[position - 1]);
    const guess = await openWordGuesser(tinyModel(family), 'float32', unwatched);
    const [guesses] = await guess([{ text, spans }], 30, unwatched);

    const probabilities = reference(family, 'maskedProbabilities');
    const vocabulary = probabilities.length / spans.length;
    for (const [gap, { original, candidates }] of guesses.entries()) {
      const row = [...probabilities.subarray(gap * vocabulary, (gap + 1) * vocabulary)];
      const expected = row
        .map((probability, id) => ({ word: tiny.token(id), probability }))
        .filter(({ word }) => /^[a-z]+$/.test(word))
        .sort((first, second) => second.probability - first.probability);
      expect(candidates).toEqual(
        expected.map((each) => ({ ...each, probability: expect.closeTo(each.probability, 4) })),
      );
      expect(original).toBeCloseTo(row[sequences[0][inputs.maskedPositions[gap]]], 4);
    }
  });

  test('are found in every chunk of a long text, and a spelt-out mask is only text', async () => {
    const text = `rain [MASK] ${'i am so tired '.repeat(30)}sun`;
    const texts = [
      { text, spans: [spanOf(text, 'rain'), spanOf(text, 'sun')] },
      { text: '', spans: [] },
    ];
    const guesses = await maskedWords(tinyModel('bert').folder, texts, 3, unwatched);
    expect(guesses.map((each) => each.map(({ candidates }) => candidates.length))).toEqual([[3, 3], []]);
    expect(new Chunker(tinyModel('bert'), 24).tokens(text)).not.toContain(MASK);
  });

  test('are refused by a model that has no such head', async () => {
    const texts = [{ text: 'rain', spans: [{ start: 0, end: 4 }] }];
    await expect(maskedWords(DEFAULT_EMBEDDING_MODEL, texts, 3, unwatched)).rejects.toThrow(/cannot fill in masked/);
  });
});

describe('embeddings', () => {
  const { texts, tokens } = JSON.parse(readFileSync(packagePath('test/fixtures/encoder/minilm.json'), 'utf8'));
  const embedded = (texts) => embed(DEFAULT_EMBEDDING_MODEL, texts, unwatched);

  test('are those of sentence-transformers, to within 8-bit rounding', async () => {
    const expected = reference('minilm', 'vectors');
    for (const [index, vector] of (await embedded(texts)).entries()) {
      expect(dot(vector, vector)).toBeCloseTo(1, 5);
      // An empty text has only two tokens over which to average the rounding.
      expect(dot(vector, expected.subarray(index * vector.length))).toBeGreaterThan(texts[index] ? 0.998 : 0.98);
    }
  });

  test('do not depend on neighbours, order or the process', async () => {
    const many = Array.from(
      { length: 700 },
      (_, index) => `Post number ${index} is about ${index % 7} cats and a dog.`,
    );
    const together = await embedded(many);
    for (const index of [0, 351, 699]) expect(await embedded([many[index]])).toEqual([together[index]]);
  });

  test('take in the end of a long post', async () => {
    const filler = 'The committee reviewed the quarterly budget and the parking rules. '.repeat(25);
    const ending = 'My kitten chases a ball of wool and sleeps in the sun. '.repeat(20);
    const [plain, withEnding, topic] = await embedded([filler, filler + ending, 'a playful kitten']);
    expect(dot(withEnding, topic)).toBeGreaterThan(dot(plain, topic) + 0.1);
  });

  test('come from the same tokens word by word as whole, and chunks lose none', async () => {
    const chunker = new Chunker(await fetchModel(DEFAULT_EMBEDDING_MODEL, ENCODER_TYPES, unwatched), 16);
    expect(texts.map((text) => chunker.tokenizer.wrap(chunker.tokens(text)))).toEqual(tokens);
    const piece = fc.oneof(fc.constantFrom(' ', '  ', '\n', ' word', "n't", '[SEP]'), fc.string({ unit: 'grapheme' }));
    const property = fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), (pieces) => {
      const chunks = chunker.chunks(pieces.join(''));
      const lengths = chunks.map(({ length }) => length);
      expect(flat(chunks.map((chunk) => chunk.subarray(1, -1)))).toEqual(chunker.tokenizer.encode(pieces.join('')));
      expect(Math.max(...lengths)).toBeLessThanOrEqual(Math.min(16, Math.min(...lengths) + 1));
    });
    await fc.assert(property, { seed: 1 });
  });
});
