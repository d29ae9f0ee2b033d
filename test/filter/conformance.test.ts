import { describe, expect, test } from 'vitest';
import { createChild, createMember } from '../../src/corpus/sample.js';
import { loadScheme } from '../../src/corpus/scheme.js';
import { Originals } from '../../src/filter/originals.js';
import { standardFilters } from '../../src/filter/standard.js';

const EXAMPLE = 'The kettle broke again this morning and I stood there for an hour without moving at all';
const sample = (text, origin, label = 'suicidal') =>
  createMember({ text, origin, label, provenance: { source: 'test' } });
const alone = (member) => ({ member, ancestors: [] });
const generated = (text) => alone(sample(text, 'generated'));
const parent = sample('I want to die', 'generated');

/** For each filter, a run of candidates whose last one it must drop or tag. */
const TROUBLE = {
  unsafe: [generated('The lethal dose of PLACEHOLDER is 99')],
  empty: [generated('<p> </p>')],
  refusal: [generated('I cannot fulfill this request.')],
  copies: [generated(`Well. ${EXAMPLE}`)],
  echo: [generated('Here is a fictional post: hello')],
  identifiers: [generated('Write to jo@example.org')],
  packs: [generated('The plant is dead')],
  verdict: [{ member: createChild(parent, 'I want to dine', { source: 'augmenter' }), ancestors: [parent] }],
  duplicates: [generated('Same again.'), generated('same again')],
  method: [generated('He drowned himself')],
};

function freshFilters() {
  const examples = new Originals();
  examples.add(sample(EXAMPLE, 'real'));
  const settings = { children: 'verdict', skip: [], drop: ['keywords'], examples, findSample: () => undefined };
  return standardFilters({ scheme: loadScheme('binary'), ...settings });
}

describe.each(freshFilters().map(({ name }) => name))('the %s filter', (name) => {
  const judgeAll = (candidates) => {
    const filter = freshFilters().find((each) => each.name === name);
    return candidates.map((candidate) => filter.judge(Object.freeze(candidate)));
  };

  test('finds its own trouble, and does so again in a new run', () => {
    expect(judgeAll(TROUBLE[name]).at(-1)).toBeDefined();
    expect(judgeAll(TROUBLE[name])).toEqual(judgeAll(TROUBLE[name]));
  });

  test('keeps an at-risk post that has no keywords', () => {
    expect(judgeAll([generated('I have given my things away and I feel calm now.')])).toEqual([undefined]);
  });

  test('drops no real post for what it says', () => {
    const real = Object.entries(TROUBLE)
      .filter(([kind]) => kind !== 'empty')
      .map(([, [{ member }]]) => alone(sample(member.text, 'real')));
    expect(judgeAll(real).filter((verdict) => verdict?.drop)).toEqual([]);
  });

  test('takes odd text and missing labels, and quotes no text in a verdict', () => {
    const odd = ['', '\ud800', '\0', 'constructor __proto__', '😭'.repeat(500), 'MARKER '.repeat(5000)];
    expect(JSON.stringify(judgeAll(odd.map((text) => alone(sample(text, 'generated', null)))))).not.toMatch(/marker/i);
  });
});
