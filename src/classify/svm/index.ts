import { batches, sum } from '../../base/collections.js';
import { formatCount } from '../../base/display.js';
import { Failure } from '../../base/errors.js';
import { formatGigabytes, memoryBytes } from '../../base/memory.js';
import { breathe, type Work } from '../../base/work.js';
import type { Classifier, Learner, LearnerSettings } from '../learner.js';
import { SvmClassifier } from './classifier.js';
import { fitLinearSvm } from './linear.js';
import { NgramCounter, type NgramCounts, type NgramSource, RememberedNgrams } from './ngrams.js';
import { PairTable } from './pair-table.js';
import { Tfidf } from './tfidf.js';

const PENALTY = 0.5;
/** Measured on posts of about 50 words. Longer ones repeat more n-grams, and take less. */
const BYTES_A_CHARACTER = 40;

/** TF-IDF word and character n-grams under a linear SVM. Unlabelled text counts towards document frequencies. */
export function svmLearner({ keepCounts }: LearnerSettings = {}): Learner {
  const remembered = keepCounts ? new RememberedNgrams() : undefined;
  return {
    async fit(data, context): Promise<Classifier> {
      const { scheme, examples, validation, unlabelled } = data;
      const ngrams = remembered ?? new NgramCounter(new PairTable(), true);
      const texts = [...examples, ...validation].map(({ text }) => text);
      checkMemory(texts, memoryBytes());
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

/** The system would otherwise kill the process minutes later, with no word of why. */
export function checkMemory(texts: readonly string[], memory: number): void {
  const needed = BYTES_A_CHARACTER * sum(texts.map(({ length }) => length));
  if (needed <= memory) return;
  const fitting = Math.floor((0.8 * texts.length * memory) / needed);
  throw new Failure(
    `An SVM on ${formatCount(texts.length)} posts needs about ${formatGigabytes(needed)} of memory, and this machine has ` +
      `${formatGigabytes(memory)}. Train on fewer, from \`understudy select --count ${fitting}\`.`,
  );
}
