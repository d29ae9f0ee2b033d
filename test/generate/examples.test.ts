import { expect, test } from 'vitest';
import { range } from '../../src/base/collections.js';
import { loadScheme } from '../../src/corpus/scheme.js';
import { labelledExamples } from '../../src/generate/examples.js';

test('topics share their examples unless the pool has some of their own', () => {
  const scheme = loadScheme('binary');
  const members = range(200).map((at) => ({
    text: `post ${at}`,
    label: scheme.labels[at % 2].name,
    topic: at < 20 ? 'anger' : null,
  }));
  const source = labelledExamples({ name: 'pool', scheme, members }, scheme, 2, 0);
  const examplesFor = (topic, round = 0) => source({ topic, label: 'suicidal', round });
  expect(examplesFor('racism')).toEqual(examplesFor('anxiety'));
  expect(examplesFor('racism', 1)).not.toEqual(examplesFor('racism'));
  expect(examplesFor('anger').map(({ topic }) => topic)).toEqual(new Array(4).fill('anger'));
});
