import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { sum } from '../../src/base/collections.js';
import { contentDigest } from '../../src/base/digest.js';
import { unwatched } from '../../src/base/work.js';
import { committeeLearner } from '../../src/classify/committee.js';
import { explain } from '../../src/classify/explain.js';
import { loadClassifier, saveClassifier } from '../../src/classify/folder.js';
import { createLearner } from '../../src/classify/learners.js';
import { weighClasses } from '../../src/classify/weights.js';
import { labelsOf, loadScheme } from '../../src/corpus/scheme.js';
import { indexOfLargest, mean } from '../../src/stats/metrics.js';
import { scratchFolder } from '../support/workspace.js';
import { posts, THREE_CONDITIONS } from './posts.js';

const [binary, conditions] = ['binary', 'conditions'].map(loadScheme);
const textsOf = (rows) => rows.map(({ text }) => text);

function fit(learner, rows, { scheme = binary, cost = 1, ...context } = {}) {
  const examples = rows.map((row, index) => ({ weight: 1, group: String(index), real: true, ...row }));
  const data = { scheme, examples: weighClasses(examples, scheme, cost), validation: [], unlabelled: [] };
  return learner.fit(data, { ...unwatched, seed: 0, ...context });
}

async function answers(classifier, rows) {
  const labels = labelsOf(classifier.scheme);
  return (await classifier.probabilities(textsOf(rows), unwatched)).map((row) => labels[indexOfLargest(row)]);
}

async function accuracy(classifier, rows) {
  return mean((await answers(classifier, rows)).map((label, index) => Number(label === rows[index].label)));
}

const LEARNERS = [
  ['svm', {}],
  ['embedding', {}],
  ['committee:svm,embedding', {}],
  ['transformer:sentence-transformers/all-MiniLM-L6-v2', { learningRate: 2e-4, epochs: 4 }],
];

describe.each(LEARNERS)('%s', (spec, settings) => {
  const learner = createLearner(spec, settings);
  const fitted = fit(learner, posts(40, 1));
  const unseen = posts(20, 2);

  test('learns two labels', async () => {
    expect(await accuracy(await fitted, unseen)).toBeGreaterThanOrEqual(0.9);
  });

  test('learns several, and all but rules out a label that it never met', async () => {
    const classifier = await fit(learner, posts(60, 1, { labels: THREE_CONDITIONS }), { scheme: conditions });
    expect(await accuracy(classifier, posts(21, 2, { labels: THREE_CONDITIONS }))).toBeGreaterThanOrEqual(0.85);
    const [row] = await classifier.probabilities(['lithium and mania'], unwatched);
    expect(row[labelsOf(conditions).indexOf('bipolar')]).toBeLessThan(0.1);
  });

  test('gives probabilities for any text, whatever its neighbours, and ignores markup', async () => {
    const classifier = await fitted;
    const texts = [
      'so hopeless',
      '<p>so <b>hopeless</b></p>',
      '',
      '😀 \ud83d',
      'x'.repeat(3000),
      'a picnic '.repeat(400),
    ];
    const rows = await classifier.probabilities(texts, unwatched);
    for (const [index, text] of texts.entries()) {
      expect(sum(rows[index])).toBeCloseTo(1, 5);
      expect((await classifier.probabilities([text], unwatched))[0][1]).toBeCloseTo(rows[index][1], 5);
    }
    expect(rows[1][1]).toBeCloseTo(rows[0][1], 5);
    expect(await classifier.probabilities([], unwatched)).toEqual([]);
  });

  test('is the same when fitted again, and when saved and loaded', async () => {
    const folder = scratchFolder();
    await saveClassifier(await fit(learner, posts(40, 1)), folder);
    const loaded = await loadClassifier(folder, unwatched);
    expect(await loaded.probabilities(textsOf(unseen), unwatched)).toEqual(
      await (await fitted).probabilities(textsOf(unseen), unwatched),
    );
  });

  test('flags more posts when a miss costs more', async () => {
    const flagged = async (cost) => {
      const classifier = await fit(learner, posts(60, 1, { noise: 0.7 }), { cost });
      return (await answers(classifier, posts(40, 2, { noise: 0.7 }))).filter((label) => label === 'suicidal').length;
    };
    expect(await flagged(10)).toBeGreaterThan((await flagged(1)) + 5);
  });

  test('explains an answer by the telling word, also in a long post', async () => {
    const filler = 'the time that people have been with this and '.repeat(4);
    const effects = await explain(await fitted, `${filler}hopeless ${filler}`, 'suicidal', unwatched);
    expect(effects[0].word).toBe('hopeless');
  });

  test('refuses one label, and stops when cancelled', async () => {
    const oneLabel = posts(10, 1).filter(({ label }) => label === 'suicidal');
    await expect(fit(learner, oneLabel)).rejects.toThrow('only the label "suicidal"');
    await expect(fit(learner, posts(10, 3), { signal: AbortSignal.abort() })).rejects.toThrow(/abort/i);
  });
});

test('an interrupted committee keeps the members that it finished', async () => {
  const svm = createLearner('svm');
  const failing = { fit: () => Promise.reject(new Error('interrupted')) };
  const checkpointFolder = scratchFolder();
  const attempt = (first, second) =>
    fit(committeeLearner(new Map(Object.entries({ first, second }))), posts(20, 1), { checkpointFolder });
  await expect(attempt(svm, failing)).rejects.toThrow('interrupted');
  expect(await accuracy(await attempt(failing, svm), posts(20, 2))).toBeGreaterThan(0.85);
});

describe('svm', () => {
  test.each([2, 10, 50])('is useful and not certain after %d posts', async (count) => {
    const classifier = await fit(createLearner('svm'), posts(count, 1));
    expect(await accuracy(classifier, posts(200, 2))).toBeGreaterThan(count > 2 ? 0.85 : 0.55);
    const [[, risk]] = await classifier.probabilities(['qqq'], unwatched);
    expect(Math.abs(risk - 0.5)).toBeLessThan(0.25);
  });

  test('finds a rare label', async () => {
    const skewed = posts(600, 1, { noise: 0.6 }).filter(({ label }, index) => label !== 'suicidal' || index < 40);
    const atRisk = posts(400, 2, { noise: 0.6 }).filter(({ label }) => label === 'suicidal');
    expect(await accuracy(await fit(createLearner('svm'), skewed), atRisk)).toBeGreaterThan(0.6);
  });

  test('kept counts change no answer, and no other text reaches the saved files', async () => {
    const keeping = createLearner('svm', { keepCounts: true });
    await fit(keeping, posts(30, 5, { labels: { 'non-suicidal': 'anxiety', suicidal: 'suicidal' } }));
    const outcomeOf = async (learner) => {
      const classifier = await fit(learner, posts(30, 1));
      const rows = await classifier.probabilities(['a novel hopeless panic', ...textsOf(posts(5, 2))], unwatched);
      const folder = scratchFolder();
      await saveClassifier(classifier, folder);
      return [rows, await contentDigest(folder)];
    };
    expect(await outcomeOf(keeping)).toEqual(await outcomeOf(createLearner('svm')));
  });

  test('a cut-off file or a newer format is refused by name', async () => {
    const folder = scratchFolder();
    await saveClassifier(await fit(createLearner('svm'), posts(10, 1)), folder);
    const edit = (file, change) => writeFileSync(join(folder, file), change(readFileSync(join(folder, file))));
    edit('svm.bin', (bytes) => bytes.subarray(0, -4));
    await expect(loadClassifier(folder, unwatched)).rejects.toThrow('is damaged');
    edit('classifier.json', (bytes) => JSON.stringify({ ...JSON.parse(bytes), format: 2 }));
    await expect(loadClassifier(folder, unwatched)).rejects.toThrow('newer release');
  });
});
