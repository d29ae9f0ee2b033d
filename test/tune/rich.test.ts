import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { range } from '../../src/base/collections.js';
import { Random } from '../../src/base/random.js';
import { unwatched } from '../../src/base/work.js';
import { loadClassifier, saveClassifier } from '../../src/classify/folder.js';
import { RichClassifier } from '../../src/classify/rich/classifier.js';
import { designOf } from '../../src/classify/rich/design.js';
import { GROUPS, MEASURE_GROUPS, MOST_TOPICS, NGRAM_GROUPS } from '../../src/classify/rich/groups.js';
import { marginsBy, trainMachine } from '../../src/classify/rich/machine.js';
import { MatrixBuilder } from '../../src/classify/rich/matrix.js';
import { trainModel } from '../../src/classify/rich/model.js';
import { prepare } from '../../src/classify/rich/prepare.js';
import { binaryGains, countPresence } from '../../src/classify/rich/presence.js';
import { Reader } from '../../src/classify/rich/reader.js';
import { rankFeatures, selectFeatures, unitsOf } from '../../src/classify/rich/selection.js';
import { singularVectors } from '../../src/classify/rich/svd.js';
import { extractTerms, termMatcher } from '../../src/classify/rich/terms.js';
import { fitTopics, topicScorer, trainingScorer } from '../../src/classify/rich/topics.js';
import { Vocabulary } from '../../src/classify/rich/vocabulary.js';
import { loadScheme } from '../../src/corpus/scheme.js';
import { UNTUNED } from '../../src/experiments/tune/space.js';
import { packPath, readPackFile } from '../../src/patterns/pack-file.js';
import { signTest } from '../../src/stats/binomial.js';
import { mean } from '../../src/stats/metrics.js';
import { dot } from '../../src/stats/vectors.js';
import { posts } from '../classify/posts.js';
import references from '../fixtures/tune/references.json';
import { scratchFolder } from '../support/workspace.js';

const matrix = {
  rowStarts: Int32Array.from(references.rowStarts),
  columns: Int32Array.from(references.columns),
  values: Float32Array.from(references.values),
  columnCount: 12,
};
const positive = Uint8Array.from(references.positive);
const closeTo = (values, digits) => Array.from(values, (value) => expect.closeTo(value, digits));

test.each(references.machines)("$kernel, C $penalty, has LIBSVM's margins", async ({ margins, ...settings }) => {
  const weights = Float32Array.from(references.weights);
  const margin = marginsBy(
    await trainMachine(matrix, positive, weights, { ...UNTUNED, ...settings }, { seed: 0 }, unwatched),
  );
  expect(range(70).map((row) => margin(matrix, row))).toEqual(closeTo(margins, 2));
});

test('information gain, singular vectors and the sign test agree with their references', async () => {
  const featuresOf = (row) => matrix.columns.subarray(matrix.rowStarts[row], matrix.rowStarts[row + 1]);
  expect([...binaryGains(countPresence(featuresOf, 12, range(70), positive), 0)]).toEqual(closeTo(references.gains, 6));
  const vectors = await singularVectors(matrix, 3, 0, unwatched);
  references.singularVectors.forEach((expected, which) => {
    expect(Math.abs(expected.reduce((total, value, at) => total + value * vectors[3 * at + which], 0))).toBeCloseTo(
      1,
      3,
    );
  });
  for (const [first, second, p] of references.signTests) expect(signTest(first, second)).toBeCloseTo(p, 8);
});

test('reads transliterated n-grams of words and lemmas, and every measure', () => {
  const reader = new Reader(new Vocabulary());
  const { ngrams, measures } = reader.read('<p>Cafés felt HOPELESS in New York :( 😊</p>');
  const describe = reader.vocabulary.describer();
  const names = [...ngrams].map(describe).map(({ group, name }) => `${NGRAM_GROUPS[group]}:${name}`);
  expect(GROUPS).toHaveLength(49);
  expect(new Set(names).size).toBe(names.length);
  expect(names).toEqual(
    expect.arrayContaining([
      'W1:cafes',
      'W3:felt hopeless in',
      'LEM2:feel hopeless',
      'WCH4: caf',
      'WCH2:lt',
      'WCH3::( ',
      'LCH3:el ',
    ]),
  );
  expect(Object.fromEntries(MEASURE_GROUPS.map((name, at) => [name, measures[at]]))).toMatchObject({
    LENGTH: 9,
    'AFINN-sum': -2,
    'MOOD-sum(last)': -3,
    'MOOD-ratio-': 1 / 9,
    'EMO-count+': 1,
    'EMO-count-': 1,
    'NE-count': 1,
    'CAPS-token': 1 / 9,
  });
});

test('a vocabulary spells back any n-gram, with ids of every size', async () => {
  const vocabulary = new Vocabulary();
  for (const word of range(70_000)) vocabulary.word(`w${word}`);
  await fc.assert(
    fc.property(fc.array(fc.nat(69_999), { minLength: 1, maxLength: 3 }), (words) => {
      const ngram = { group: words.length + 2, name: words.map((word) => `w${word}`).join(' ') };
      const id = vocabulary.ngram(ngram.group, ngram.name);
      expect(vocabulary.describer()(id)).toEqual(ngram);
    }),
    { seed: 1 },
  );
});

test('terms are collocations, matched exactly, within five words, or anywhere', () => {
  const documents = range(3).map((index) => Int32Array.of(1, 2, 10 + index, 20 + index));
  const terms = extractTerms(documents, new Set([1, 2, 10, 11, 12]));
  expect(terms).toEqual([[1, 2]]);
  const ways = (...lemmas) => termMatcher(terms)(Int32Array.from(lemmas));
  expect([ways(1, 2), ways(2, 9, 9, 9, 1), ways(1, 9, 9, 9, 9, 2), ways(1, 9)]).toEqual([[0, 1, 2], [1, 2], [2], []]);
});

test('n-best keeps 500 of a group, and strata are cube-root many, in order of gain', () => {
  const groupOf = new Uint8Array(1001);
  const ranking = rankFeatures(
    Float32Array.from(range(1001), (at) => (at < 1000 ? at : Number.NaN)),
    groupOf,
  );
  const chosen = (mode, pick) => [...selectFeatures(ranking, groupOf, mode, pick(unitsOf(mode, ranking.groupSizes)))];
  expect(chosen('group', (units) => units)).toEqual(range(1000));
  expect(chosen('nbest', (units) => units)).toEqual(range(1000).slice(500));
  expect(chosen('strata', (units) => [units[1]])).toEqual(range(900).slice(800));
});

const IDEATION = readPackFile(packPath('ideation'));

test('measures whom a post is about, and counts its pattern matches', () => {
  const reader = new Reader(new Vocabulary(), IDEATION);
  const lastThree = (text) => reader.read(text).measures.slice(-3);
  expect(MEASURE_GROUPS.slice(-3)).toEqual(['PERSON-first', 'PERSON-second', 'PATTERNS']);
  expect(lastThree('I want to die')).toEqual([Math.sqrt(1 / 14), 0, Math.log(2)]);
  expect(lastThree('You’re not alone, ur doing well')).toEqual([0, Math.sqrt(2 / 17), 0]);
});

test("a training post's mean similarity to the domain leaves the post itself out", async () => {
  const random = new Random('documents');
  const documents = range(40).map(() => Int32Array.from(range(12), () => random.below(60)));
  const fitted = await fitTopics(documents, documents.slice(0, 10), 0, unwatched);
  const direction = (document) => {
    const scores = topicScorer(fitted.model)(document).slice(0, 20);
    return scores.map((score) => score / Math.hypot(...scores));
  };
  const meanCosine = (document, others) => mean(others.map((other) => dot(direction(document), direction(other))));
  const similarity = (document) => trainingScorer(fitted)(document)[MOST_TOPICS];
  expect(similarity(documents[0])).toBeCloseTo(meanCosine(documents[0], documents.slice(1, 10)), 4);
  expect(similarity(documents[10])).toBeCloseTo(meanCosine(documents[10], documents.slice(0, 10)), 4);
});

function materialOf(rows) {
  const reader = new Reader(new Vocabulary(), IDEATION);
  return {
    reader,
    posts: rows.map(({ text }) => reader.read(text)),
    positive: Uint8Array.from(rows, ({ label }) => Number(label === 'suicidal')),
    background: [],
    addsTraining: true,
    leastGain: 0.001,
    seed: 0,
  };
}

const everything = ({ fits }, settings) => ({
  ...UNTUNED,
  selection: 'none',
  units: unitsOf('none', fits[0].groupSizes),
  ...settings,
});

test('a fold learns nothing from its held-out posts, nor from other folds', async () => {
  const training = posts(60, 1);
  const modelWith = async (held) => {
    const material = materialOf([...training, ...held]);
    const prepared = await prepare(material, [range(60), range(80)], unwatched);
    const weights = Float32Array.from(range(80), (row) => Number(row < 60));
    return (await trainModel(material, prepared, weights, everything(prepared, { weighting: 'ratio' }), unwatched))
      .model;
  };
  const others = posts(20, 2, { labels: { suicidal: 'normal', 'non-suicidal': 'anxiety' } });
  expect(await modelWith(others)).toEqual(await modelWith(posts(20, 3)));
});

test.each([{ weighting: 'binary' }, { weighting: 'ratio' }, { weighting: 'ratio', kernel: 'rbf', gamma: 1 }])(
  'a saved classifier gives held-out posts the margins that the search saw: %j',
  async (settings) => {
    const rows = posts(80, 1, { noise: 0.3 }).map((row, at) => ({
      ...row,
      text: `${row.text} ${['Anna :)', 'NOW!', ''][at % 3]}${at % 4 === 1 ? '. I want to die' : ''}`,
    }));
    const material = materialOf(rows);
    const prepared = await prepare(material, [range(60)], unwatched);
    const candidate = everything(prepared, settings);
    const weights = Float32Array.from(range(80), (row) => Number(row < 60));
    const { model } = await trainModel(material, prepared, weights, candidate, unwatched);
    expect(model.columns.map(([group]) => group)).toEqual(
      expect.arrayContaining(['LCH4', 'TERM-local', 'MOOD-sum', 'LSA-20', 'PATTERNS']),
    );
    const folder = scratchFolder();
    await saveClassifier(new RichClassifier(loadScheme('binary'), model, 0.5), folder);
    const answers = await (await loadClassifier(folder, unwatched)).probabilities(
      rows.map(({ text }) => text),
      unwatched,
    );

    const { table, fits } = prepared;
    const searched = new MatrixBuilder().build(table, fits[0].numbers, designOf(table, fits[0], candidate).design);
    const margins = range(20).map((held) => marginsBy(model.machine)(searched, 60 + held));
    expect(answers.slice(60).map(([no, yes]) => Math.log(yes / no))).toEqual(closeTo(margins, 4));
  },
);
