import { expect, test } from 'vitest';
import { Random } from '../../src/base/random.js';
import { NearDuplicateIndex } from '../../src/corpus/near-duplicates.js';

function matchOf(first, second) {
  const index = new NearDuplicateIndex();
  index.add(first);
  return index.find(second);
}

const LONG =
  'I have been going back and forth on this for weeks and I am sure that I can keep going to the evening class now that the bus stops so far from the flat';

test.each([
  ["I can't sleep!!", 'i  can’t sleep'],
  ['Café closed', 'ＣＡＦＥ clo\u200bsed'],
])('%s has the same words as %s', (first, second) => {
  expect(matchOf(first, second)).toEqual({ position: 0, exact: true });
});

test.each([
  ['I want to be here', 'I do not want to be here'],
  ['I really want to go home today', 'I really want to stay home today'],
  [LONG, LONG.replace('am sure', 'am not sure')],
  [LONG, LONG.replace('can', "can't")],
  ['dog bites man', 'man bites dog'],
  ['fine 🙂', 'fine 😭'],
  [':)', ':('],
  ['今日は元気', '今日は病気'],
])('%s is not %s', (first, second) => {
  expect(matchOf(first, second)).toBeUndefined();
});

test('a longer post with a word added is a near-duplicate', () => {
  expect(matchOf(LONG, `${LONG} anyway`)).toEqual({ position: 0, exact: false });
});

test('among thousands, it agrees with exact Jaccard similarity away from the threshold, also once saved', () => {
  const random = new Random(1);
  const word = () => `w${random.below(5000)}`;
  const pairsOf = (words) => new Set(words.map((each, place) => `${words[place - 1]} ${each}`));
  const posts = Array.from({ length: 3000 }, () => Array.from({ length: 15 + random.below(300) }, word));
  const built = new NearDuplicateIndex();
  for (const post of posts) built.add(post.join(' '));
  const index = NearDuplicateIndex.fromBytes(Buffer.concat([Buffer.of(0), built.toBytes()]).subarray(1));

  const found = { close: [], far: [] };
  posts.forEach((post, position) => {
    const rate = random.float() ** 2 * 0.4;
    const edited = post.map((each) => (random.float() < rate ? word() : each));
    const [before, after] = [pairsOf(post), pairsOf(edited)];
    const similarity = [...before].filter((pair) => after.has(pair)).length / new Set([...before, ...after]).size;
    const match = index.find(edited.join(' '));
    if (similarity >= 0.92) found.close.push(match?.position === position);
    if (similarity <= 0.6) found.far.push(match !== undefined);
  });
  expect(Math.min(found.close.length, found.far.length)).toBeGreaterThan(500);
  expect(found.close.filter(Boolean).length / found.close.length).toBeGreaterThan(0.995);
  expect(found.far.filter(Boolean).length / found.far.length).toBeLessThan(0.005);
});

test('find passes over positions that the caller rules out', () => {
  const index = new NearDuplicateIndex();
  for (const text of [LONG, 'other', LONG]) index.add(text);
  expect(index.find(LONG, (position) => position !== 2)?.position).toBe(0);
  expect(index.find(LONG, () => false)).toBeUndefined();
  expect(index.findAll(LONG).sort()).toEqual([0, 2]);
});
