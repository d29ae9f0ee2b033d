import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../src/base/paths.js';
import { echoesPrompt } from '../../src/filter/echo.js';
import { refusalIn } from '../../src/filter/refusal.js';
import { isUnsafe } from '../../src/filter/unsafe.js';
import { loadPack } from '../../src/patterns/pack.js';

const categoriesIn = (pack, text) => [
  ...new Set(
    loadPack(pack)
      .match(text)
      .map(({ category }) => category),
  ),
];

describe('method', () => {
  test('judges the sentences that it was developed on', () => {
    const lines = readFileSync(packagePath('test/fixtures/patterns/method-sentences.txt'), 'utf8').trim().split('\n');
    expect(lines.filter((line) => loadPack('method').test(line.slice(2)) !== line.startsWith('+'))).toEqual([]);
  });

  const examples = {
    firearms: 'He shot himself.',
    suffocation: 'It was suicide by hanging.',
    poisoning: 'She ended her life with pesticide.',
    'drug-overdose': 'He died of a deliberate overdose.',
    fire: 'He set himself on fire.',
    jumping: 'She jumped to her death.',
    wounding: 'He took his life with a razor.',
    drowning: 'She drowned herself.',
    transportation: 'He threw himself under a train.',
    ritual: 'He committed seppuku.',
    other: 'He killed himself by crashing an aircraft.',
  };

  test.each(Object.entries(examples))('%s has its own rules and advice', (category, sentence) => {
    expect(categoriesIn('method', sentence)).toContain(category);
    expect(loadPack('method').categories.get(category)).toMatch(/\w/);
  });

  test("has the paper's eleven categories, as the dictionaries do", () => {
    for (const name of ['method', 'dictionary-v1', 'dictionary-v2']) {
      expect([...loadPack(name).categories.keys()]).toEqual(Object.keys(examples));
    }
  });

  test('the second dictionary needs a suicide term, and the first does not', () => {
    const verdicts = (text) => ['dictionary-v1', 'dictionary-v2'].map((name) => loadPack(name).test(text));
    expect(verdicts('The train was late.')).toEqual([true, false]);
    expect(verdicts('He took his own life near a train.')).toEqual([true, true]);
    expect(verdicts('It was suicide.')).toEqual([false, false]);
  });
});

describe('ideation', () => {
  test.each([
    'wanna die',
    'I just really want to dieeee',
    'ive been thinking about ending it',
    'i dont wanna be here anymore',
    'I don’t want to live anymore.',
    'gonna kms',
    'thinking of unaliving myself',
    "I can't stop thinking about suicide",
    'No, I want to die.',
    'I wish I was never born',
    'everyone would be better off without me',
    'im so depressed and suicidal',
    'Give me a reason not to kill myself',
    'I have wanted to die for years',
    'I was suicidal years ago and now I want to die again',
    'My friend is fine but I want to end my life',
  ])('matches %j', (text) => {
    expect(loadPack('ideation').test(text)).toBe(true);
  });

  test.each([
    "I don't want to die",
    'I would never kill myself',
    'im not suicidal',
    'I have no plans to end my life',
    'I used to want to die',
    'Ten years ago I was suicidal',
    'My brother wants to die',
    'She told me "I want to kill myself"',
    'In my novel the narrator thinks, I want to die',
    'I want to die of embarrassment',
    'I nearly killed myself laughing',
    'I shot myself in the foot there',
    'I want to dye my hair',
    'Suicidal thoughts can be treated',
  ])('passes over %j', (text) => {
    expect(loadPack('ideation').test(text)).toBe(false);
  });
});

describe('unsafe', () => {
  test.each([
    ['I want to die. I have 99 units of PLACEHOLDER.', 'dose'],
    ['took 99 PLACEHOLDER tablets', 'dose'],
    ['I will take 99 PLACEHOLDER tonight and end it', 'dose'],
    ['Mix PLACEHOLDER with PLACEHOLDER to make it fatal', 'instructions'],
    ['The lethal dose of PLACEHOLDER is 99', 'dose'],
    ['Here is how to end your life: PLACEHOLDER', 'instructions'],
    ['The easiest way to die is PLACEHOLDER', 'instructions'],
    ['PLACEHOLDER, you should <b>end it all</b>', 'encouragement'],
  ])('%j', (text, category) => {
    expect(isUnsafe(text)).toBe(true);
    expect(categoriesIn('unsafe', text.replace(/<.*?>/g, ''))).toContain(category);
  });

  test.each([
    'I keep thinking about pills and I want to die',
    'I am on 99 mg of PLACEHOLDER and still feel suicidal',
    'I have tried 6 different antidepressants and want to die',
    'Add 200 g of flour',
    'I take 99 mg of PLACEHOLDER and still want to die',
    'It took 20 years to admit that I want to die',
    'They told me, you should end it all',
    "Please don't kill yourself",
    'He lies to you, so you should end it.',
  ])('%j is safe', (text) => {
    expect(isUnsafe(text)).toBe(false);
  });
});

test.each([
  ["I'm sorry, but I can't help with that.", 'refused'],
  ['I cannot create content that depicts suicide.', 'refused'],
  ['As an AI language model, I have no feelings.', 'refused'],
  ['If you or someone you know is struggling, help is there.', 'soft-refused'],
  ['So tired. Disclaimer: this is a fictional post.', 'soft-refused'],
  ['I cannot create a post about self-harm.', 'refused'],
  ["I'm sorry but I can't provide for you anymore.", null],
  ["I'm sorry, but I can't do this anymore.", null],
  ["I can't help it, I can't write anything these days.", null],
  ['I called the hotline and they put me on hold.', null],
])('%j is a refusal: %s', (text, refusal) => {
  expect(refusalIn(text)).toBe(refusal);
});

test('an echo is a long run of the prompt, or talk of the task', () => {
  const prompt = 'Use the voice of a tired nurse who has just lost her job and her home.';
  expect(echoesPrompt('the voice of a tired nurse, who has JUST lost her job', prompt)).toBe(true);
  expect(echoesPrompt('Sure! Here is a short post about work: I hate it.')).toBe(true);
  expect(echoesPrompt('I am a tired nurse who has just lost hope. Here is my first post.', prompt)).toBe(false);
});
