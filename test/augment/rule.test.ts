import { expect, test } from 'vitest';
import { readerFor } from '../../src/augment/reading.js';
import { ruleAugmenter } from '../../src/augment/rule.js';
import { loadScheme } from '../../src/corpus/scheme.js';
import { scratchFile } from '../support/workspace.js';
import { childrenOf, sourceOf } from './posts.js';

const rule = ruleAugmenter(0);
const news = readerFor(loadScheme('method'));

test.each([
  ['He committed suicide by hanging.', 'He took his own life by hanging.'],
  ['She had killed herself by hanging.', 'She had taken her own life by hanging.'],
  ['She killed herself by hanging.', 'She took her own life by hanging.'],
  ['They took their own lives by hanging.', 'They killed themselves by hanging.'],
  ['HE KILLED HIMSELF BY HANGING', 'HE DIED BY SUICIDE BY HANGING'],
])('keeps person, tense and case in "%s"', async (parent, child) => {
  const children = await childrenOf(rule, sourceOf(parent, 'method', news));
  expect(children).toContain(child);
  expect(children).toHaveLength(5);
});

test('finds the subject across a chain of verbs', async () => {
  expect(await childrenOf(rule, sourceOf("I'm going to commit suicide", 'suicidal'))).toContain(
    "I'm going to kill myself",
  );
});

test('guesses no pronoun', async () => {
  const children = await childrenOf(rule, sourceOf('The singer committed suicide by hanging.', 'method', news));
  expect(children).toEqual(['The singer died by suicide by hanging.']);
});

test.each([
  ['a figure of speech', 'I nearly killed myself laughing'],
  ['a name', 'We drove past Strange Lane'],
  ['a compound', 'That sad-looking dog'],
  ['a negated adverb', 'not really'],
  ['a phrase across lines', 'right\nnow'],
])('leaves %s alone', async (_, text) => {
  expect(await childrenOf(rule, sourceOf(text))).toEqual([]);
});

test('mends the article, and keeps the words that both phrases share', async () => {
  expect((await childrenOf(rule, sourceOf('A terrible day'))).sort()).toEqual([
    'A dreadful day',
    'A horrible day',
    'An awful day',
  ]);
  expect(await childrenOf(rule, sourceOf('It feels like I won'))).toContain('It feels as if I won');
});

test("reads a user's phrase sets, and names the fault in a wrong one", async () => {
  const own = ruleAugmenter(
    0,
    scratchFile('own.yaml', "general:\n  - '[cancel] {their} order | +[return] {their} parcel'\n"),
  );
  expect(await childrenOf(own, sourceOf('she cancels her order'))).toEqual(['she returns her parcel']);
  expect(await childrenOf(own, sourceOf('he cancels her order'))).toEqual([]);
  expect(await childrenOf(own, sourceOf('she returns her parcel'))).toEqual([]);
  expect(() => ruleAugmenter(0, scratchFile('wrong.yaml', "general:\n  - 'hurt {me} | harm'\n"))).toThrow(/\{self\}/);
});
