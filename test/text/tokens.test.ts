import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { graphemeBoundary } from '../../src/text/graphemes.js';
import { nounForms, verbForms } from '../../src/text/inflections.js';
import { isNonEnglish } from '../../src/text/language.js';
import { sentenceSpans } from '../../src/text/sentences.js';
import { tagTokens } from '../../src/text/tags.js';
import { tokenize } from '../../src/text/tokens.js';

const pieces = [
  ..."aI .,'’\n\r!?@#/1é-",
  'Mr',
  'cannot',
  'www.',
  '.com',
  'http://',
  '👩‍👩‍👧',
  '🇬🇧',
  '👍🏽',
  'e\u0301',
  '死',
];
const messy = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 40 });
const tagsOf = (text) => tagTokens(tokenize(text)).map(({ lemma, tag }) => `${lemma}/${tag}`);

test('names each kind of token, and keeps protected ones whole', () => {
  const tokens = tokenize('Don’t... 3.5 👩‍👩‍👧 @jo_1 #SoTired u/jo jo@example.org (https://example.org/a_(b)).');
  expect(tokens.map(({ normal, kind }) => `${kind} ${normal}`)).toEqual([
    'word dont',
    'punctuation .',
    'number 3.5',
    'emoji 👩‍👩‍👧',
    'handle @jo_1',
    'hashtag #sotired',
    'handle u/jo',
    'email jo@example.org',
    'punctuation (',
    'url https://example.org/a_(b)',
    'punctuation )',
    'punctuation .',
  ]);
});

test.each([
  ['tokens', tokenize],
  ['sentences', sentenceSpans],
])('%s are in order and cover all but white space', async (_, split) => {
  const covers = (text) => {
    let position = 0;
    for (const { start, end } of split(text)) {
      expect(start >= position && end > start).toBe(true);
      expect(text.slice(position, start).trim()).toBe('');
      position = end;
    }
    expect(text.slice(position).trim()).toBe('');
  };
  await fc.assert(fc.property(messy, covers), { seed: 1, numRuns: 500 });
});

test.each([
  [['Dr. J. Smith left at 5 p.m. on Jan. 3.', 'The U.S. Army paid $2.5m.']],
  [['"Why?" he asked.', '"Because."', 'So did I.', 'Then no. 5 came.']],
  [['i give up... really.', 'no.', 'who cares?!', 'ok']],
])('splits %j', (sentences) => {
  const text = sentences.join(' ');
  expect(sentenceSpans(text).map(({ start, end }) => text.slice(start, end))).toEqual(sentences);
});

test('tags and lemmas follow the context', () => {
  expect(tagsOf('She didn’t see the children')).toEqual(['she/PRON', 'do/AUX', 'see/VERB', 'the/DET', 'child/NOUN']);
  expect(tagsOf('They were zorbing')[2]).toBe('zorbing/VERB');
});

test('tags stay with their tokens, whatever was read before', async () => {
  const sentence = 'Well-known Zorbs e.g. gonna re-enter the rivers';
  const first = tagsOf(sentence);
  const aligned = (text) => tagsOf(`${text} . the rivers`).at(-1) === 'river/NOUN';
  await fc.assert(fc.property(messy, aligned), { seed: 1, numRuns: 300 });
  expect(tagsOf(sentence)).toEqual(first);
});

test('inflects irregular words, and not into other words', () => {
  expect(verbForms('hang')).toEqual(expect.arrayContaining(['hangs', 'hanged', 'hung', 'hanging']));
  expect(verbForms('die')).toEqual(['die', 'dies', 'died', 'dying']);
  expect(verbForms('hop')).not.toContain('hoped');
  expect(nounForms('knife')).toContain('knives');
});

test('cuts where Intl.Segmenter does on the whole text', async () => {
  const agrees = (text, offset) =>
    offset >= text.length ||
    graphemeBoundary(text, offset) === new Intl.Segmenter().segment(text).containing(offset).index;
  await fc.assert(fc.property(messy, fc.nat(30), agrees), { seed: 1, numRuns: 500 });
});

test.each([
  ['wanna die', false],
  ['no mas', false],
  ['ಠ_ಠ', false],
  ['tired sad lonely broke ugly useless stupid', false],
  ['𝓘 𝓪𝓶 𝓼𝓸 𝓽𝓲𝓻𝓮𝓭', false],
  ['My name is 李明 and I have had a very long week', false],
  ['Hoy he comido con mi hermana y después fuimos al mercado', true],
  ['Ich habe heute keine Lust mehr, in die Stadt zu fahren', true],
  ['今日は天気がいい', true],
  ['Сегодня хорошая погода', true],
])('%j is confidently not English: %s', async (text, expected) => {
  expect(await isNonEnglish(text)).toBe(expected);
});
