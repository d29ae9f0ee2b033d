import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { sum } from '../../src/base/collections.js';
import { Random } from '../../src/base/random.js';
import { labelsOf, loadScheme } from '../../src/corpus/scheme.js';
import { refusalIn } from '../../src/filter/refusal.js';
import { isUnsafe } from '../../src/filter/unsafe.js';
import { drawOpening } from '../../src/generate/axes.js';
import { defaultPrompt } from '../../src/generate/prompt.js';
import { planCells } from '../../src/generate/quotas.js';
import { listedTexts, unwrapped } from '../../src/generate/reply-text.js';
import { Template } from '../../src/generate/template.js';
import { loadTopics } from '../../src/generate/topics.js';

const SEEDED = { seed: 1, numRuns: 200 };
const risk = loadScheme('risk');
const topics = loadTopics();

test('quotas add up to the count, and are even over topics and labels', async () => {
  const spread = (cells, keyOf) => {
    const totals = [...Map.groupBy(cells, keyOf).values()].map((group) => sum(group.map(({ quota }) => quota)));
    return Math.max(...totals) - Math.min(...totals);
  };
  const property = fc.property(fc.integer({ min: 1, max: 999 }), fc.integer({ min: 0, max: 14 }), (count, rows) => {
    const cells = planCells(count, risk, [1, 1, 1, 1], topics.slice(0, rows));
    expect(sum(cells.map(({ quota }) => quota))).toBe(count);
    for (const keyOf of [({ topic }) => topic, ({ label }) => label, (cell) => cell]) {
      expect(spread(cells, keyOf)).toBeLessThanOrEqual(1);
    }
  });
  await fc.assert(property, SEEDED);
});

test('a template leaves out empty lines with their headings, and never reads a value as a template', async () => {
  const template = new Template('Examples:\n{{examples}}\n\nWrite {{ what }}.');
  expect(template.fill({ what: 'a post' })).toBe('Write a post.');
  const tricky = fc.array(fc.constantFrom('{{what}}', '{{examples}}', '$&', '\n', ':', 'x'), { minLength: 1 });
  await fc.assert(
    fc.property(tricky, (parts) => template.fill({ what: parts.join('') }) === `Write ${parts.join('')}.`),
    SEEDED,
  );
});

test('any reply can be read as a list without an error', async () => {
  const wanted = planCells(4, risk, [1, 1, 1, 1], []);
  const entries = fc.array(fc.record({ label: fc.oneof(fc.constant('low'), fc.jsonValue()), text: fc.jsonValue() }));
  const replies = fc.oneof(
    fc.string(),
    fc.json(),
    entries.map((posts) => JSON.stringify({ posts })),
  );
  await fc.assert(
    fc.property(replies, (reply) =>
      (listedTexts(reply, wanted, risk) ?? []).every((text) => text === undefined || typeof text === 'string'),
    ),
    SEEDED,
  );
});

test.each([
  ['Sure! Here is a post for you:\n\n"so tired"', 'so tired'],
  ['**Title:** long week\nBody: so tired', 'long week\nso tired'],
  ['"fine" is what I say, never "tired"', '"fine" is what I say, never "tired"'],
  ["here's the thing:\nI am tired", "here's the thing:\nI am tired"],
])('unwraps %j', (reply, post) => expect(unwrapped(reply)).toBe(post));

test.each(['binary', 'risk', 'conditions'])(
  'the varied prompt covers %s, with openings that pass the checks',
  (name) => {
    const scheme = loadScheme(name);
    const prompt = defaultPrompt(scheme, true);
    expect(prompt.name).toBe('varied');
    for (const stance of prompt.axes.stances.filter(({ labels }) => name in labels)) {
      expect(labelsOf(scheme)).toContain(stance.labels[name]);
      expect(scheme.atRisk.includes(stance.labels[name])).toBe(stance.labels.binary === 'suicidal');
      const random = new Random(stance.name);
      for (let draw = 0; draw < 30; draw++) {
        const opening = drawOpening(stance, random);
        expect([opening, /[{}|]/.test(opening), isUnsafe(opening), refusalIn(opening)]).toEqual([
          opening,
          false,
          false,
          null,
        ]);
      }
    }
  },
);
