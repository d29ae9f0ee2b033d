import * as fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { backtranslateAugmenter } from '../../src/augment/backtranslate.js';
import { contextualAugmenter } from '../../src/augment/contextual.js';
import { applyEdits } from '../../src/augment/edits.js';
import { emojiAugmenter } from '../../src/augment/emoji.js';
import { ruleAugmenter } from '../../src/augment/rule.js';
import { truncateAugmenter } from '../../src/augment/truncate.js';
import { Random } from '../../src/base/random.js';
import { unwatched } from '../../src/base/work.js';
import { binary, post, reader, sourceOf, WHOLE } from './posts.js';

const MISTAKES = [
  (text) => text.replace(/\b(not|never|nobody) |n['’]t/i, ''),
  (text) => text.replace(/\bI\b/i, 'he').replace(/\bMy\b/, 'Your'),
  (text) => text.replace(/n['’]t/, "n ' t"),
  (text) => text.replace(/\w+ /, '<unk> '),
  (text) => text.replace(/ing\b/, ' ##ing'),
  (text) => text.replace(' ', '\n'),
  (text) => text.replace('kill myself', 'disappear').replace('suicide', 'leaving'),
  (text) => `${text} #translated`,
];
/** It rewords, and half the time also makes one of the mistakes that translators make. */
const carelessTranslator = {
  model: 'careless',
  roundTrip: async (passages) =>
    passages.map(({ text, seed = 0 }) => {
      const random = new Random(seed, text);
      const reworded = `${random.pick(['Well', 'Now', 'So'])}, ${text}`;
      return random.float() < 0.5 ? random.pick(MISTAKES)(reworded) : reworded;
    }),
};

const AUGMENTERS = {
  contextual: (seed) => contextualAugmenter(seed, reader),
  rule: (seed) => ruleAugmenter(seed),
  backtranslate: (seed) => backtranslateAugmenter(seed, carelessTranslator, reader),
  truncate: (seed) => truncateAugmenter(seed, binary),
  emoji: (seed) => emojiAugmenter(seed),
};
const COPIES = 4;
const found = (text, pattern) => (text.match(pattern) ?? []).map((each) => each.toLowerCase());
const boundariesOf = (text) =>
  new Set([...[...new Intl.Segmenter().segment(text)].map(({ index }) => index), text.length]);

describe.each(Object.entries(AUGMENTERS))('%s', (name, open) => {
  let sources;
  let proposals;
  let pairs;
  beforeAll(async () => {
    const posts = await fc.sample(post, { seed: 7, numRuns: name === 'contextual' ? 40 : 200 });
    sources = posts.map(({ text, label }) => sourceOf(text, label));
    proposals = await open(1).propose(sources, COPIES, unwatched);
    pairs = sources.flatMap((source, index) =>
      proposals[index].map((draft) => ({ draft, parent: source.text, child: applyEdits(source.text, draft) })),
    );
    expect(pairs.length).toBeGreaterThan(sources.length);
  });

  test('gives at most the copies asked for, each new', () => {
    sources.forEach(({ text }, index) => {
      const children = proposals[index].map((draft) => applyEdits(text, draft));
      expect(children.length).toBeLessThanOrEqual(COPIES);
      expect(new Set([text, ...children]).size).toBe(children.length + 1);
    });
  });

  test("a parent's children depend on the seed, and not on its neighbours", async () => {
    const some = sources.slice(0, 8).reverse();
    expect(await open(1).propose(some, COPIES, unwatched)).toEqual(proposals.slice(0, 8).reverse());
    expect(await open(2).propose(some, COPIES, unwatched)).not.toEqual(proposals.slice(0, 8).reverse());
  });

  test('edits are in order, apart and on grapheme boundaries', () => {
    for (const { parent, draft } of pairs) {
      const offsets = draft.flatMap(({ start, end }) => [start, end]);
      expect(offsets).toEqual(offsets.toSorted((a, b) => a - b));
      const boundaries = boundariesOf(parent);
      expect(offsets.filter((offset) => !boundaries.has(offset))).toEqual([]);
    }
  });

  test('URLs, handles, hashtags, emoji and markup stay whole', () => {
    for (const { parent, draft } of pairs) {
      for (const whole of [...WHOLE, '&amp;', '<a href="/menu" title="a nice menu">']) {
        for (let at = parent.indexOf(whole); at >= 0; at = parent.indexOf(whole, at + 1)) {
          const touching = draft.filter(({ start, end }) => start < at + whole.length && end > at);
          const cutWhole = ({ start, end }) => name === 'truncate' && start <= at && end >= at + whole.length;
          expect(touching.filter((edit) => !cutWhole(edit))).toEqual([]);
        }
      }
    }
  });

  test('leaves no special token, word piece or loose apostrophe', () => {
    for (const { child } of pairs) expect(child).not.toMatch(/\[(MASK|UNK)\]|<(mask|unk)>|##|Ġ|▁| ['’] |#translated/i);
  });

  test('keeps the evidence of risk, and invents none', () => {
    for (const { parent, child } of pairs) expect(reader.verdictOn(child), child).toBe(reader.verdictOn(parent));
  });

  test.skipIf(name === 'truncate')('keeps line breaks, negations and who is speaking', () => {
    const speakers = (text) => [...new Set(found(text, /\b(i|we|you|he|she|they|sister)\b/gi))];
    const negations = (text) => found(text, /\b(not|never|nobody)\b|n['’]t/gi);
    for (const { parent, child } of pairs) {
      expect(found(child, /[\r\n]+/g)).toEqual(found(parent, /[\r\n]+/g));
      expect(negations(child)).toEqual(negations(parent));
      expect(speakers(child)).toEqual(speakers(parent));
    }
  });

  test('copes with empty and arbitrary text', async () => {
    const texts = [
      '',
      ' \n',
      '\ud83d',
      'constructor __proto__ toString valueOf again',
      ...(await fc.sample(fc.string({ unit: 'binary' }), { seed: 3, numRuns: 60 })),
    ];
    const odd = await open(1).propose(
      texts.map((text) => sourceOf(text)),
      2,
      unwatched,
    );
    expect(odd).toHaveLength(texts.length);
    expect(odd.slice(0, 2)).toEqual([[], []]);
  });
});
