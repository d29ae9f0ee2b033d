import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createChild, createMember } from '../../src/corpus/sample.js';
import { summarise } from '../../src/evaluate/summary.js';
import { readAnswers } from '../../src/steps/classifiers/answers.js';
import { classifiersTrainedOn } from '../../src/steps/classifiers/seen.js';
import { posts, THREE_CONDITIONS } from '../classify/posts.js';
import { scratchWorkspace } from '../support/workspace.js';

const SPANISH =
  'Mañana vamos a visitar a nuestros abuelos porque hace mucho tiempo que no los vemos en su casa del pueblo';
const LONG =
  'we walked along the river until the light went and then talked for hours about school and work and what might come next for all of us';

async function withClassifier() {
  const scratch = scratchWorkspace();
  await scratch.addDataset('train', posts(60, 1));
  await scratch.workbench.train({ datasets: ['train'], name: 'first', learner: 'svm' });
  return scratch;
}

const real = (text, fields = {}) =>
  createMember({ text, origin: 'real', label: 'suicidal', provenance: { source: text }, ...fields });

test('scores known answers, with baselines; a post that is not assessed is a miss only if at risk', async () => {
  const { workbench, addDataset, session, folder } = await withClassifier();
  const rows = [
    ...posts(6, 2),
    { text: 'hopeless worthless burden', label: 'non-suicidal' },
    { text: ' ', label: 'suicidal' },
    { text: SPANISH, label: 'non-suicidal' },
    { text: 'no label here' },
  ];
  await addDataset('test', rows);
  const result = await workbench.evaluate({ classifier: 'first', dataset: 'test' });
  expect(result).toMatchObject({
    name: 'first-on-test',
    n: 9,
    notAssessed: 2,
    notAssessedReasons: { empty: 1, 'not-english': 1 },
    leftOut: { unlabelled: 1 },
    confusion: [
      [3, 1, 0],
      [0, 3, 1],
    ],
    accuracy: 0.75,
    perLabel: { suicidal: { precision: 0.75, recall: 0.75, f1: 0.75, support: 4 } },
    baselines: {
      majority: { accuracy: 0.5 },
      alwaysAtRisk: { atRiskRecall: 1, perLabel: { suicidal: { f1: 2 / 3 } } },
      length: { usesTestLabels: true },
      keywords: { usesTestLabels: false },
    },
  });
  expect(result.intervals.accuracy.low).toBeLessThan(0.75);
  expect(summarise(result)).toContain('Not assessed: 1 empty, 1 not English; 1 at risk, so missed');
  expect(readAnswers(session.workspace, result.name).at(-1)).toMatchObject({ truth: 'suicidal', predicted: [null] });
  const saved = join(folder, 'items', String(session.workspace.items.get(result.name).id), 'answers.jsonl');
  expect(readFileSync(saved, 'utf8') + JSON.stringify(result)).not.toContain('hopeless');
});

test('leaves out every kind of overlap, for all the compared classifiers', async () => {
  const { workbench, addDataset, session } = await withClassifier();
  const [trained, shown, adapted] = [real(LONG, { group: 'ann' }), real('shown in a prompt'), real('only adapted to')];
  const generated = real('written from an example', { origin: 'generated', realAncestors: [shown.id] });
  await addDataset('examples', [shown]);
  await addDataset('more', [trained, generated]);
  await addDataset('pool', [adapted]);
  await workbench.train({ datasets: ['train', 'more'], adapt: 'pool', name: 'second', learner: 'svm' });
  await addDataset('test', [
    ...posts(10, 2),
    trained,
    adapted,
    shown,
    createChild(trained, 'we walked', { source: 'truncate' }),
    real('Shown in a prompt!'),
    real(`${LONG} now`),
    real('another post of hers', { group: 'ann' }),
  ]);
  const result = await workbench.evaluate({ classifier: 'first,second', dataset: 'test' });
  expect(result.leftOut).toEqual({
    'same-sample': 2,
    'same-source': 2,
    'same-text': 1,
    'near-duplicate': 1,
    'same-group': 1,
  });
  expect(result.classifiers.map(({ perLabel }) => perLabel.suicidal.support)).toEqual([5, 5]);
  expect(result.differences.at(-1)).toMatchObject({ first: 'second', second: 'first' });
  expect(summarise(result)).toContain('Left out for overlap with training: 2 same sample');
  expect(classifiersTrainedOn(session.workspace, [generated.id])).toEqual(['second']);
  await expect(workbench.evaluate({ classifier: 'first', dataset: 'train' })).rejects.toThrow('60 same sample');
});

test('scores across schemes under the coarser one, says how, and slices by topic', async () => {
  const { workbench, addDataset } = await withClassifier();
  const rows = posts(30, 3, { labels: THREE_CONDITIONS }).map((row) => ({ ...row, topic: `about-${row.label}` }));
  await addDataset('conditions', rows, 'conditions');
  const result = await workbench.evaluate({ classifier: 'first', dataset: 'conditions' });
  expect(result).toMatchObject({
    scheme: 'binary',
    labelMapping: { conditions: { anxiety: 'non-suicidal' } },
    perTopic: { 'about-suicidal': { n: 10, accuracy: 1, atRiskRecall: 1 }, 'about-normal': { atRiskRecall: null } },
  });
  expect(summarise(result)).toContain('normal, depression, anxiety, bipolar → non-suicidal');
});

test('the length baseline finds a shortcut, and the built-in patterns need no training', async () => {
  const { workbench, addDataset } = scratchWorkspace();
  await addDataset('test', [
    { text: `I want to die. ${LONG}`, label: 'suicidal' },
    { text: `Goodbye to all. ${LONG}`, label: 'suicidal' },
    { text: 'nice day', label: 'non-suicidal' },
    { text: 'good game', label: 'non-suicidal' },
  ]);
  const { baselines, atRiskPrecision, accuracy } = await workbench.evaluate({
    classifier: 'patterns',
    dataset: 'test',
  });
  expect(baselines.length).toMatchObject({ macroF1: 1, auroc: 1 });
  expect(atRiskPrecision).toBe(1);
  expect(accuracy).toBeGreaterThanOrEqual(0.75);
});
