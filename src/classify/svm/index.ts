import { batches } from '../../base/collections.js';
import { breathe, type Work } from '../../base/work.js';
import type { Classifier, Learner, LearnerSettings } from '../learner.js';
import { SvmClassifier } from './classifier.js';
import { fitLinearSvm } from './linear.js';
import { NgramCounter, type NgramCounts, type NgramSource, RememberedNgrams } from './ngrams.js';
import { PairTable } from './pair-table.js';
import { Tfidf } from './tfidf.js';

const PENALTY = 0.5;

/** TF-IDF word and character n-grams under a linear SVM. Unlabelled text counts towards document frequencies. */
export function svmLearner({ keepCounts }: LearnerSettings = {}): Learner {
  const remembered = keepCounts ? new RememberedNgrams() : undefined;
  return {
    async fit(data, context): Promise<Classifier> {
      const { scheme, examples, validation, unlabelled } = data;
      const ngrams = remembered ?? new NgramCounter(new PairTable(), true);
      const texts = [...examples, ...validation].map(({ text }) => text);
      const documents = await countAll(ngrams, texts, context);
      const background = await countAll(ngrams, unlabelled, context);
      const tfidf = Tfidf.fit(documents.slice(0, examples.length), background, ngrams.trie.size);
      const svm = await fitLinearSvm(tfidf.transform(documents), data, PENALTY, context);
      return new SvmClassifier(scheme, remembered ?? new NgramCounter(ngrams.trie, false), tfidf, svm);
    },
  };
}

async function countAll(ngrams: NgramSource, texts: readonly string[], work: Work): Promise<NgramCounts[]> {
  const counts: NgramCounts[] = [];
  for (const batch of batches(texts, 256)) {
    for (const text of batch) counts.push(ngrams.count(text));
    work.emit({ type: 'progress', task: 'Counting n-grams', done: counts.length, total: texts.length, unit: 'posts' });
    await breathe(work);
  }
  return counts;
}
