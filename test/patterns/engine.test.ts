import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { loadPack, Pack } from '../../src/patterns/pack.js';
import { scratchFile } from '../support/workspace.js';

function packOf(rules, rest = {}) {
  return loadPack(scratchFile('pack.yaml', stringify({ categories: { found: { rules } }, ...rest })));
}

const wordsFound = (pack, text) => pack.match(text).map(({ start, end }) => text.slice(start, end));

test.each([
  ['~swim in the? river+', 'She SWAM in rivers; he swims in the river.', ['SWAM in rivers', 'swims in the river']],
  ['red ..2 car', 'red old fast car, red very old fast car, red, car', ['red old fast car']],
  ['red ...2 car', 'red, old car. Red. Car', ['red, old car']],
  ["don't self-serve", 'dont self serve, Don’t *self-serve*', ['dont self serve', 'Don’t *self-serve']],
  ['<number> km', 'ran 5km, 2.5 km, many km', ['5km', '2.5 km']],
  ['<start> stop <end>', 'stop, bus stop, stop it, stop', ['stop', 'stop']],
  ['the !red _ car', 'the red car, the blue car', ['the blue car']],
  ['the <ADJ> <NOUN>', 'She sold the old piano to the man.', ['the old piano']],
  ['book<VERB>', 'I read the book. We will book a room.', ['book']],
  ['so good', 'sooooo goooood #so #good', ['sooooo goooood', '#so #good']],
])('%s', (match, text, found) => {
  expect(wordsFound(packOf([{ match }]), text)).toEqual(found);
});

test.each([
  [{ with: 'milk' }, 'Milk in tea.', 'Milk. Then tea.'],
  [{ with: 'milk', within: 3 }, 'Milk. Then tea.', 'Milk came long before the tea.'],
  [{ unless: 'coffee' }, 'Coffee. Then tea.', 'Tea or coffee.'],
  [{ notAfter: 'no ..1' }, 'No, tea.', 'No green tea.'],
  [{ notBefore: 'towel+' }, 'Tea and towels.', 'Tea towels.'],
])('the condition %j', (condition, passing, failing) => {
  const pack = packOf([{ match: 'tea', ...condition }]);
  expect([pack.test(passing), pack.test(failing)]).toEqual([true, false]);
});

test('a fallback rule speaks only where no other did', () => {
  const pack = packOf([{ match: 'drink _', fallback: true }, { match: 'tea' }]);
  expect(wordsFound(pack, 'Drink tea. Drink milk.')).toEqual(['tea', 'Drink milk']);
});

test("a pack uses the terms and spellings of bundled packs and of the user's other files", () => {
  const path = scratchFile('a.yaml', 'uses: [shared, b.yaml]\ncategories: { c: { rules: [match: want to $drink] } }');
  writeFileSync(join(dirname(path), 'b.yaml'), 'terms: { drink: [sip, gulp] }');
  expect(wordsFound(loadPack(path), 'I wanna sip')).toEqual(['wanna sip']);
});

const doubling = Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`t${n}`, n ? `$t${n - 1} $t${n - 1}` : 'a']));

test.each([
  ['(a | b', /never closed/],
  ['a)', /closes nothing/],
  ['a | | b', /empty/],
  ['a .. b', /window takes a size/],
  ['<VRB>', /not one of/],
  ['$missing', /no term \$missing/],
  ['$loop', /uses itself/],
  ['$t19', /20,000 parts/],
  [`${'('.repeat(60)}a${')'.repeat(60)}`, /nests/],
])('refuses the pattern %s', (match, message) => {
  expect(() => packOf([{ match }], { terms: { loop: 'a $loop', ...doubling } })).toThrow(message);
});

test('agrees with a regular expression on random patterns', async () => {
  const word = fc.constantFrom('a', 'b', 'c');
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 3 },
      word.map((each) => [each, `${each} `]),
      fc.constant(['..2', '(?:. ){0,2}']),
      tie('tree').map(([pattern, regex]) => [`(${pattern})?`, `(?:${regex})?`]),
      tie('tree').map(([pattern, regex]) => [`!(${pattern})`, `(?!${regex})`]),
      fc.tuple(tie('tree'), tie('tree')).map(([one, two]) => [`${one[0]} ${two[0]}`, one[1] + two[1]]),
      fc.tuple(tie('tree'), tie('tree')).map(([one, two]) => [`(${one[0]} | ${two[0]})`, `(?:${one[1]}|${two[1]})`]),
    ),
  }));
  const agrees = ([pattern, regex], last, words) => {
    const rules = [{ match: [`${pattern} ${last}`], fallback: false }];
    const pack = new Pack('random', { terms: {}, spellings: {}, categories: { found: { rules } } });
    const text = words.map((each) => `${each} `).join('');
    return pack.test(text) === new RegExp(`${regex}${last} `).test(text);
  };
  await fc.assert(fc.property(tree, word, fc.array(word, { maxLength: 8 }), agrees), { seed: 1, numRuns: 2000 });
});

test('windows that would make a backtracking matcher run for ever find nothing', () => {
  expect(packOf([{ match: `${'a? ..9 '.repeat(30)} b c` }]).test(`${'a '.repeat(2000)} c b`)).toBe(false);
});
