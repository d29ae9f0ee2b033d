import { range } from '../../src/base/collections.js';
import { Random } from '../../src/base/random.js';

const WORDS = {
  normal: 'garden football recipe holiday concert puppy picnic bicycle guitar sunshine',
  anxiety: 'panic worried nervous shaking dread racing fear jittery tense uneasy',
  suicidal: 'hopeless burden goodbye worthless empty unbearable trapped pointless despair ending',
};
const COMMON = 'the and my today really just about with what have this that been time people feel know think all'.split(
  ' ',
);

/**
 * Word salad whose label shows in a few of its words. `noise` is the chance that such a word comes from any label.
 * `labels` maps each label to write to the vocabulary that it uses.
 */
export function posts(count, seed, { noise = 0, labels = { 'non-suicidal': 'normal', suicidal: 'suicidal' } } = {}) {
  const random = new Random(seed, 'posts');
  const names = Object.keys(labels);
  return range(count).map((index) => {
    const label = names[index % names.length];
    const telling = () => random.pick(WORDS[labels[random.float() < noise ? random.pick(names) : label]].split(' '));
    const words = [...range(4).map(telling), ...range(8).map(() => random.pick(COMMON))];
    return { text: random.shuffled(words).join(' '), label };
  });
}

export const THREE_CONDITIONS = { normal: 'normal', anxiety: 'anxiety', suicidal: 'suicidal' };
