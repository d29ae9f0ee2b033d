import { expect, test } from 'vitest';
import { stepsByName } from '../../src/steps/catalogue.js';
import { fieldsOf } from '../../src/steps/core/fields.js';
import { overviewOf } from '../../src/steps/queries/overview.js';
import { suggestionsFor } from '../../src/tui/home/suggestions.js';
import { scratchWorkspace } from '../support/workspace.js';

test('suggestions lead to a score on the test part of real posts, and name only options that exist', async () => {
  const { workbench, session, addDataset } = scratchWorkspace();
  const next = () => {
    const suggestions = suggestionsFor(overviewOf(session.workspace));
    for (const { step, options } of suggestions.filter(({ step }) => stepsByName.has(step))) {
      expect(fieldsOf(stepsByName.get(step)).map(({ key }) => key)).toEqual(
        expect.arrayContaining(Object.keys(options)),
      );
    }
    return suggestions;
  };
  await workbench.fetch({ source: 'challenge' });
  expect(next()[0]).toMatchObject({ step: 'fetch', options: { source: 'starter' } });
  await workbench.fetch({ source: 'starter' });
  expect(next()[0]).toMatchObject({ step: 'train', options: { datasets: ['starter'] } });
  await workbench.train({ datasets: ['starter'], name: 'svm', learner: 'svm' });
  // The challenge set is labelled, but a score on it is no score on real posts.
  expect(next().map(({ step }) => step)).toEqual(['fetch', 'import']);

  await addDataset(
    'real',
    [...workbench.samples('challenge')].map(({ text, label }) => ({ text, label })),
  );
  await workbench.split({ dataset: 'real' });
  expect(next()[0]).toMatchObject({ step: 'evaluate', options: { classifier: 'svm', dataset: 'real-test' } });
  await workbench.evaluate({ classifier: 'svm', dataset: 'real-test' });
  expect(next()[0]).toMatchObject({ step: 'generate', options: { match: 'real-train' } });
  expect(next()[1]).toMatchObject({ step: 'study', options: { synthetic: ['starter'], real: 'real-train' } });
});
