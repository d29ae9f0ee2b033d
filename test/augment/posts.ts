import * as fc from 'fast-check';
import { applyEdits } from '../../src/augment/edits.js';
import { readerFor } from '../../src/augment/reading.js';
import { digest } from '../../src/base/digest.js';
import { unwatched } from '../../src/base/work.js';
import { loadScheme } from '../../src/corpus/scheme.js';

export const binary = loadScheme('binary');
export const reader = readerFor(binary);

export const RISK = ['I want to kill myself.', 'i have been thinking about suicide every night'];
export const WHOLE = [
  'https://example.com/really/sad.Day?a=1',
  '@very_sad',
  '#SadButTrue',
  'r/funny',
  '👨‍👩‍👧‍👦',
  '🇬🇧',
];
const SENTENCES = [
  'The kids watched a terrible movie in the cafe\u0301 after dinner.',
  "I don't think the weather was very good this week.",
  'My sister said that she never really liked her old apartment!',
  'we don’t have a lot of money for the bus',
  'THIS PRINTER IS COMPLETELY BROKEN AGAIN.',
  'I am so tired of sitting in this room with nobody to talk to...',
  'He told me about an amazing book, and I bought it at the station.',
  'Not suicidal, just exhausted by the whole thing.',
  'Fish &amp; chips were <a href="/menu" title="a nice menu">really cheap</a> there.',
];

const sentence = fc
  .tuple(fc.constantFrom(...SENTENCES), fc.option(fc.constantFrom(...WHOLE), { freq: 2 }), fc.nat())
  .map(([text, whole, place]) => {
    const words = text.split(' ');
    if (whole && !/<|suicidal/.test(text)) words.splice(place % (words.length + 1), 0, whole);
    return words.join(' ');
  });

/** Awkward posts: mixed line ends, markup, joined emoji, shouting and both kinds of apostrophe. */
export const post = fc
  .record({
    sentences: fc.array(fc.tuple(sentence, fc.constantFrom(' ', '  ', '\n', '\r\n\r\n')), {
      minLength: 1,
      maxLength: 9,
    }),
    risk: fc.option(fc.constantFrom(...RISK), { freq: 2 }),
    place: fc.nat(),
  })
  .map(({ sentences, risk, place }) => {
    const parts = sentences.map((pair) => pair.join(''));
    if (risk) parts.splice(place % (parts.length + 1), 0, `\n${risk}\n`);
    return { text: parts.join(''), label: risk ? 'suicidal' : 'non-suicidal' };
  });

export function sourceOf(text, label = 'non-suicidal', withReader = reader) {
  return withReader.sourceOf({ id: digest(text), text, label });
}

export async function childrenOf(augmenter, source, copies = 30) {
  const [drafts] = await augmenter.propose([source], copies, unwatched);
  return drafts.map((draft) => applyEdits(source.text, draft));
}
