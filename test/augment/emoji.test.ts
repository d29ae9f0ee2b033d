import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { emojiAugmenter } from '../../src/augment/emoji.js';
import { childrenOf, post, sourceOf } from './posts.js';

const emoji = emojiAugmenter(0);

test('the label changes nothing, and every post gets emoji', async () => {
  await fc.assert(
    fc.property(post, async ({ text }) => {
      const children = await childrenOf(emoji, sourceOf(text, 'suicidal'), 3);
      expect(children).toHaveLength(3);
      expect(await childrenOf(emoji, sourceOf(text, 'non-suicidal'), 3)).toEqual(children);
    }),
    { seed: 1 },
  );
});

test.each([
  ['I am so excited about the trip', '🎉'],
  ['I am terrified of the exam', '😨'],
  ['I am furious with the bank', '😡'],
  ['The meeting is at four', '💭'],
  ['I am not happy', '🙁'],
])('"%s" can get %s', async (text, expected) => {
  expect((await childrenOf(emoji, sourceOf(text), 20)).join()).toContain(expected);
});

test.each(['I am not happy', 'I want to kill myself. Thanks for the wonderful years, I love you all'])(
  '"%s" gets no smile',
  async (text) => {
    expect((await childrenOf(emoji, sourceOf(text), 20)).join()).not.toMatch(/😊|😁|🎉|🥰|🙏|🙂|👍|😂/u);
  },
);
