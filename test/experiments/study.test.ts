import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { range } from '../../src/base/collections.js';
import { createMember } from '../../src/corpus/sample.js';
import { examplesOf } from '../../src/experiments/study/cell.job.js';
import { draw } from '../../src/experiments/study/design.js';
import { describeWorth, equivalentSize } from '../../src/experiments/study/worth.js';
import { confusionOf, mean, scoresOf } from '../../src/stats/metrics.js';
import { posts } from '../classify/posts.js';
import { command } from '../support/command.js';
import { completion, modelServer } from '../support/model-server.js';
import { generated, studyWorkspace } from './support.js';

const rowOf = ({ arms }, synthetic, realSize) =>
  arms.findLast((arm) => arm.synthetic === synthetic && arm.realSize === realSize);

describe('a study', () => {
  test('gives every mix its control, and scores that follow from its stored answers', async () => {
    const { workbench, session, options } = await studyWorkspace();
    const [result] = (await workbench.study(options)).tests;
    expect(result.arms.map(({ synthetic, syntheticSize, realSize }) => [synthetic, syntheticSize, realSize])).toEqual([
      [null, 0, 4],
      [null, 0, 20],
      [null, 0, 200],
      ['made', 10, 0],
      ['made', 20, 0],
      ['made', 40, 0],
      ['made', 40, 4],
      ['made', 40, 20],
      ['made', 40, 200],
    ]);
    const { items } = session.workspace;
    const [answers] = JSON.parse(readFileSync(join(items.folderOf(items.get('study').id), 'answers.json'), 'utf8'));
    result.arms.forEach(({ macroF1 }, arm) => {
      const scores = answers.arms[arm].predicted.map((predicted) => scoresOf(confusionOf(answers.truth, predicted, 2)));
      expect(macroF1.value).toBeCloseTo(mean(scores.map((each) => each.macroF1)), 10);
      expect(macroF1.low).toBeLessThan(macroF1.value);
      expect(macroF1.high).toBeGreaterThan(macroF1.value);
    });
    const [mix, control] = [rowOf(result, 'made', 4), rowOf(result, null, 4)];
    expect(mix.gain.macroF1.value).toBeCloseTo(mix.macroF1.value - control.macroF1.value, 10);
    expect(mix.gain.macroF1.low).toBeGreaterThan(0);
    expect(result.baselines.map(({ name }) => name)).toEqual(['majority', 'alwaysAtRisk', 'length', 'keywords']);
  });

  test('finds that 40 posts as good as real ones are worth about 40', async () => {
    const { workbench, options } = await studyWorkspace();
    const { tests } = await workbench.study({
      ...options,
      realSizes: ['4', '10', '20', '40', '80', 'all'],
      repeats: 5,
    });
    const [{ low, high, sentence }] = tests[0].worth;
    expect(low).toBeGreaterThan(4);
    expect(low).toBeLessThan(40);
    expect(high ?? Infinity).toBeGreaterThan(40);
    expect(sentence).toMatch(/^With svm, made is worth about \d+ real posts \(95% interval: /);
  });

  test('gives no worth where either side does no better than guessing', async () => {
    const { workbench, addDataset, options } = await studyWorkspace();
    const swapped = (rows) =>
      rows.map((row) => ({ ...row, label: row.label === 'suicidal' ? 'non-suicidal' : 'suicidal' }));
    await addDataset('wrong', generated(swapped(posts(40, 8))));
    await addDataset('wrong-real', swapped(posts(60, 9)));
    const design = { synthetic: ['made', 'wrong'], real: 'wrong-real', realSizes: ['all'], repeats: 1 };
    const { tests } = await workbench.study({ ...options, ...design });
    expect(tests[0].worth.map(({ posts, sentence }) => [posts, sentence])).toEqual([
      [null, 'With svm, the real posts do no better than guessing, so the worth of made cannot be measured.'],
      [null, 'With svm, wrong does no better than guessing.'],
    ]);
  });

  test('leaves out test posts that any cell could have seen', async () => {
    const { workbench, addDataset, options } = await studyWorkspace();
    const [shown, copied] = workbench.samples('test');
    const rows = generated(posts(20, 4));
    await addDataset('leaky', [...rows, { ...rows[0], realAncestors: [shown.id] }, { ...rows[1], text: copied.text }]);
    const { tests } = await workbench.study({ ...options, synthetic: ['made', 'leaky'], repeats: 1 });
    expect(tests[0]).toMatchObject({ n: 148, leftOut: { 'same-source': 1, 'same-text': 1 } });
    await expect(workbench.study({ ...options, name: 'other', test: ['real'] })).rejects.toThrow('understudy split');
  });

  test('charges a set for the real labels behind its examples and its judge', async () => {
    const { workbench, addDataset, options } = await studyWorkspace();
    const realAncestors = [...workbench.samples('real')].slice(0, 6).map(({ id }) => id);
    await addDataset(
      'few-shot',
      generated(posts(20, 5)).map((row) => ({ ...row, realAncestors })),
    );
    await addDataset('taught', posts(30, 6));
    await workbench.train({ datasets: ['taught'], name: 'judge', learner: 'svm' });
    await workbench.relabel({ dataset: 'made', name: 'judged', judge: 'judge' });
    const study = await workbench.study({
      ...options,
      synthetic: ['few-shot', 'judged'],
      syntheticSizes: ['all'],
      repeats: 1,
    });
    const budgets = (name) => study.tests[0].arms.filter((arm) => arm.synthetic === name).map((arm) => arm.realSize);
    expect([budgets('few-shot'), budgets('judged')]).toEqual([
      [6, 20, 200],
      [30, 200],
    ]);
  });

  test('scores a synthetic test set by topic, and claims no worth from it', async () => {
    const { workbench, addDataset, options } = await studyWorkspace();
    await addDataset(
      'held',
      generated(posts(20, 7)).map((row, at) =>
        createMember({ ...row, topic: at < 10 ? 'anger' : 'racism', provenance: { source: 'test' } }),
      ),
    );
    const { tests } = await workbench.study({ ...options, test: ['test', 'held'], repeats: 1 });
    expect(tests[1]).toMatchObject({ real: false, worth: [] });
    expect(rowOf(tests[1], null, 200).perTopic).toEqual({ anger: 1, racism: 1 });
  });

  test('resumes with the cells that it had done, to the same result', async () => {
    const { workbench, options } = await studyWorkspace();
    const stop = new AbortController();
    const halfway = ({ task, done }) => task === 'Training' && done === 10 && stop.abort();
    await expect(workbench.study(options, { signal: stop.signal, onEvent: halfway })).rejects.toThrow();
    const counts = [];
    const resumed = await workbench.study(options, {
      onEvent: ({ task, done }) => task === 'Training' && counts.push(done),
    });
    expect(counts[0]).toBeGreaterThan(10);
    expect(resumed.tests).toEqual((await workbench.study({ ...options, name: 'whole', threads: 1 })).tests);
  });

  test('asks a zero-shot model about each test post once', async () => {
    const { workbench, options } = await studyWorkspace();
    const server = await modelServer(({ prompt }) => prompt && completion('suicidal'));
    const asking = { ...options, ...server.openai, zeroShot: true, repeats: 1 };
    expect((await workbench.study({ ...asking, dryRun: true })).dryRun.zeroShot.requests).toBe(150);
    const { tests } = await workbench.study(asking);
    expect(server.chats()).toHaveLength(150);
    expect(tests[0].baselines[0]).toMatchObject({ name: 'zeroShot', atRiskRecall: { value: 1 } });
  });

  test('prints its sentence from the command line, with the embedding learner', async () => {
    const { folder } = await studyWorkspace();
    const flags = '--name s --synthetic made --real real --test test --real-sizes 10,50 --repeats 2'.split(' ');
    const { status, stdout } = await command(folder, ['study', ...flags]);
    expect(status).toBe(0);
    expect(stdout).toContain('With embedding, made is worth');
    const tooMany = await command(folder, ['study', ...flags, '--name', 't', '--real-sizes', '900']);
    expect(tooMany).toMatchObject({ status: 2, stderr: expect.stringContaining('more than the 200') });
  });
});

test('draws keep the label shares, and do not overlap while the pool lasts', async () => {
  await fc.assert(
    fc.property(
      fc.integer({ min: 5, max: 60 }),
      fc.integer({ min: 5, max: 60 }),
      fc.integer({ min: 2, max: 10 }),
      (risky, safe, size) => {
        const pool = range(risky + safe).map((id) => ({ id, label: id < risky ? 'risky' : 'safe' }));
        const folds = range(Math.floor(pool.length / size)).map((repeat) => draw(pool, size, repeat, 0));
        expect(new Set(folds.flat()).size).toBe(folds.length * size);
        for (const fold of folds) {
          expect(
            Math.abs(fold.filter(({ label }) => label === 'risky').length - (size * risky) / pool.length),
          ).toBeLessThan(1.01);
        }
      },
    ),
    { seed: 1 },
  );
});

test("a mix trains on its control's posts, less those that its set has spent", () => {
  const design = { seed: 0, synthetic: [{ name: 'made', realLabelsSpent: 4 }] };
  const materials = { design, real: posts(50, 1), synthetic: [posts(8, 2)] };
  const control = examplesOf({ synthetic: null, realSize: 10, repeat: 1 }, materials);
  const mix = examplesOf({ synthetic: 'made', syntheticSize: 8, realSize: 10, repeat: 1 }, materials);
  expect(mix.filter((post) => materials.real.includes(post))).toEqual(control.slice(0, 6));
});

test('worth is read off the real curve, and never beyond it', () => {
  const read = (score) => equivalentSize([10, 100, 1000], [0.6, 0.7, 0.8], score);
  expect([0.5, 0.65, 0.8, 0.9].map(read)).toEqual([0, expect.closeTo(31.6, 1), 1000, Infinity]);
  expect(equivalentSize([10, 100, 1000], [0.6, 0.8, 0.7], 0.78)).toBe(Infinity);
  const set = { synthetic: 'made', learner: 'svm', realLabelsSpent: 0 };
  expect(describeWorth(set, [10, 100], 0, Float64Array.of(0, 0, 24))).toMatchObject({
    posts: null,
    sentence:
      'With svm, made is worth fewer than 10 real posts (95% interval: fewer than 10 to 24), which is outside the measured range.',
  });
});
