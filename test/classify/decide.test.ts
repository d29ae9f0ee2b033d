import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { sum } from '../../src/base/collections.js';
import { decide, riskOf } from '../../src/classify/decide.js';
import { limitSynthetic, toExamples, weighClasses, weightByLabel } from '../../src/classify/weights.js';
import { createChild, createMember } from '../../src/corpus/sample.js';
import { labelsOf, loadScheme } from '../../src/corpus/scheme.js';

const [binary, risk, conditions] = ['binary', 'risk', 'conditions'].map(loadScheme);
const paper = { safetyNet: 0.4, lowConfidence: 0.5 };

test.each([
  [conditions, [0.1, 0.45, 0.04, 0, 0.41], {}, 'depression', 'most-likely'],
  [conditions, [0.1, 0.45, 0.04, 0, 0.41], paper, 'suicidal', 'safety-net'],
  [conditions, [0.2, 0.2, 0.15, 0, 0.45], paper, 'suicidal', 'safety-net'],
  [conditions, [0.1, 0.45, 0.05, 0, 0.4], paper, 'normal', 'low-confidence'],
  [conditions, [0.1, 0.45, 0.25, 0, 0.2], { ...paper, threshold: 0.2 }, 'suicidal', 'threshold'],
  [binary, [0.1, 0.9], paper, 'suicidal', 'most-likely'],
  [risk, [0.05, 0.35, 0.29, 0.31], {}, 'high', 'safety-net'],
  [binary, [0.4, 0.6], { threshold: 0.7 }, 'non-suicidal', 'threshold'],
  [binary, [0.4, 0.6], { threshold: 0.7, safetyNet: 0.4 }, 'suicidal', 'safety-net'],
])('decides case %#', (scheme, probabilities, rules, label, reason) => {
  expect(decide(probabilities, scheme, rules)).toEqual({ label: labelsOf(scheme).indexOf(label), reason });
});

test('no rule undoes the safety net', async () => {
  const share = fc.double({ min: 0.01, max: 1, noNaN: true });
  const rules = fc.record(
    { safetyNet: share, threshold: share, lowConfidence: share },
    { requiredKeys: ['safetyNet'] },
  );
  await fc.assert(
    fc.property(fc.tuple(share, share, share, share), rules, (parts, rules) => {
      const probabilities = parts.map((part) => part / sum(parts));
      fc.pre(riskOf(probabilities, risk) > rules.safetyNet);
      expect(risk.atRisk).toContain(labelsOf(risk)[decide(probabilities, risk, rules).label]);
    }),
    { seed: 1 },
  );
});

const member = (text, fields) =>
  createMember({ text, origin: 'real', label: 'low', provenance: { source: 'test' }, ...fields });

test('weights balance the labels, apply the cost and keep their total', () => {
  const members = [
    member('a'),
    member('b', { weight: 3 }),
    member('c', { label: 'high' }),
    member('d', { label: null }),
  ];
  const examples = weighClasses(toExamples(members, risk, binary), binary, 4);
  expect(weightByLabel(examples).toJSON()).toEqual({ 'non-suicidal': 1, suicidal: 4 });
  expect(examples.map(({ weight }) => weight)).toEqual([0.25, 0.75, 4]);
});

test('real posts and their descendants are real; text prompted with them is not', () => {
  const post = member('post');
  const generated = member('generated', { origin: 'generated', realAncestors: [post.id] });
  const edit = (parent) => createChild(parent, `${parent.text}!`, { source: 'test' });
  const members = [post, edit(post), edit(edit(edit(post))), generated, edit(generated)];
  expect(toExamples(members, risk, risk).map(({ real }) => real)).toEqual([true, true, true, false, false]);
});

test('synthetic text is limited only beside real posts of every label, and the cost stands', () => {
  const rows = (count, label, real) => Array(count).fill({ text: '', group: '', weight: 1, label, real });
  const withoutRealRisk = [
    ...rows(50, 'suicidal', false),
    ...rows(50, 'non-suicidal', false),
    ...rows(5, 'non-suicidal', true),
  ];
  expect(limitSynthetic(withoutRealRisk, 10)).toEqual(withoutRealRisk);
  const limited = limitSynthetic(weighClasses([...withoutRealRisk, ...rows(5, 'suicidal', true)], binary, 3), 10);
  expect(weightByLabel(limited).toJSON()).toEqual({ suicidal: expect.closeTo(15), 'non-suicidal': expect.closeTo(5) });
  expect(sum(limited.filter(({ real }) => real).map(({ weight }) => weight))).toBeCloseTo(10);
});
