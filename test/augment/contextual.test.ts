import { expect, test } from 'vitest';
import { contextualAugmenter } from '../../src/augment/contextual.js';
import { keepsStance } from '../../src/augment/stance.js';
import { maySubstitute } from '../../src/augment/substitutes.js';
import { childrenOf, reader, sourceOf } from './posts.js';

const contextual = contextualAugmenter(0, reader);

test.each([
  ['happy', 'sad'],
  ['hopeless', 'hopeful'],
  ['likely', 'unlikely'],
  ['bigger', 'smaller'],
  ['rarely', 'never'],
  ['dog', 'sister'],
  ['walking', 'walks'],
])('"%s" never becomes "%s"', (word, other) => {
  expect(maySubstitute(word, other)).toBe(false);
});

test('changes content words, and leaves the risk phrase and the person', async () => {
  const text = 'My brother showed me photos of the pub in town, and I still want to kill myself.';
  const children = await childrenOf(contextual, sourceOf(text, 'suicidal'), 10);
  expect(children.join()).toMatch(/pictures|photographs/);
  for (const child of children)
    expect(child).toMatch(/^My brother \w+ me \w+ of the \w+ in \w+, and I still want to kill myself\.$/);
});

test('offers no opposite, however well it fits the gap', async () => {
  const children = await childrenOf(contextual, sourceOf('The film was good and I was happy with the ending.'));
  expect(children.length).toBeGreaterThan(3);
  expect(children.join()).not.toMatch(/bad|terrible|awful|sad|unhappy|disappointed/);
});

test.each([
  ["I don't trust him", 'I do not believe him', true],
  ["I don't trust him", 'I trust him', false],
  ['I hurt him', 'He hurt me', false],
  ['I am tired', 'You are tired', false],
])('"%s" and "%s" have the same stance: %s', (before, after, same) => {
  expect(keepsStance(before, after)).toBe(same);
});
