import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readerFor } from '../../src/augment/reading.js';
import { truncateAugmenter } from '../../src/augment/truncate.js';
import { loadScheme } from '../../src/corpus/scheme.js';
import { binary, childrenOf, post, RISK, sourceOf } from './posts.js';

const truncate = truncateAugmenter(0, binary);
const FILLER = 'The bus was late and the office was cold. '.repeat(12);

test('a child is a short stretch of whole words that holds the evidence', async () => {
  await fc.assert(
    fc.property(post, async ({ text, label }) => {
      for (const child of await childrenOf(truncate, sourceOf(text, label), 5)) {
        expect(child.length).toBeLessThanOrEqual(280);
        expect(` ${text.replace(/\s/g, ' ')} `).toContain(` ${child.replace(/\s/g, ' ')} `);
        if (label === 'suicidal') expect(RISK.some((risk) => child.includes(risk))).toBe(true);
        expect(child).not.toMatch(/(?<!Not )suicidal/);
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('lengths vary, and evidence at the very end survives', async () => {
  const children = await childrenOf(truncate, sourceOf(`${FILLER}I want to kill myself.`, 'suicidal'));
  expect(children.length).toBeGreaterThan(3);
  for (const child of children) expect(child).toMatch(/^(The|I) .*want to kill myself\.$/);
});

test('a post with no full stops is cut around its evidence', async () => {
  const runOn = FILLER.toLowerCase().replaceAll('.', '');
  const [child] = await childrenOf(truncate, sourceOf(`${runOn}and i want to kill myself ${runOn}`, 'suicidal'));
  expect(child).toMatch(/(\w+ ){8}.*want to kill myself( \w+){8}/);
});

test.each(['suicidal', null])(
  'a post labelled %s stays whole when nothing shows where its evidence is',
  async (label) => {
    expect(
      await childrenOf(truncate, sourceOf(`${FILLER}The cat will be with my neighbour from Friday.`, label)),
    ).toEqual([]);
  },
);

test('a hard negative keeps what explains its risk words', async () => {
  const children = await childrenOf(
    truncate,
    sourceOf(`${FILLER}Suicide was on the agenda. It was a staff course. ${FILLER}`),
  );
  expect(children.length).toBeGreaterThan(0);
  for (const child of children) expect(child).toContain('Suicide was on the agenda. It was a staff course.');
});

test('a label with no risk phrases keeps its darkest words', async () => {
  const scheme = loadScheme('conditions');
  const source = sourceOf(`${FILLER}I panic every morning. ${FILLER}`, 'anxiety', readerFor(scheme));
  const children = await childrenOf(truncateAugmenter(0, scheme), source);
  expect(children.length).toBeGreaterThan(0);
  for (const child of children) expect(child).toContain('I panic every morning.');
});
