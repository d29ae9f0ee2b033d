import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { batches } from '../../base/collections.js';
import { breathe, type Work } from '../../base/work.js';
import type { Scheme } from '../../corpus/scheme.js';
import type { Calibration } from '../calibration.js';
import type { Classifier, ClassifierLoader } from '../learner.js';
import { type LinearSvm, linearProbabilities } from './linear.js';
import { NgramCounter, type NgramSource, pruneTrie } from './ngrams.js';
import { PairTable } from './pair-table.js';
import { Tfidf } from './tfidf.js';

const TEXTS_A_BATCH = 64;
const SETTINGS_FILE = 'svm.json';
/** Four bytes a number: the trie's pairs, each column's node, each column's idf, then each plane's weights. */
const NUMBERS_FILE = 'svm.bin';

interface SavedSettings {
  readonly nodeCount: number;
  readonly columnCount: number;
  readonly biases: readonly number[];
  readonly calibration: Calibration;
}

export class SvmClassifier implements Classifier {
  readonly kind = 'svm';
  readonly keepsWords = true;

  constructor(
    readonly scheme: Scheme,
    private readonly ngrams: NgramSource,
    private readonly tfidf: Tfidf,
    private readonly svm: LinearSvm,
  ) {}

  async probabilities(texts: readonly string[], work: Work): Promise<number[][]> {
    const rows: number[][] = [];
    for (const batch of batches(texts, TEXTS_A_BATCH)) {
      rows.push(...linearProbabilities(this.svm, this.tfidf.transform(batch.map((text) => this.ngrams.count(text)))));
      await breathe(work);
    }
    return rows;
  }

  async save(folder: string): Promise<void> {
    // The trie may also hold the n-grams of texts that were only scored.
    const { trie, nodes } = pruneTrie(this.ngrams.trie, this.tfidf.nodes);
    const { planes, calibration } = this.svm;
    const settings: SavedSettings = {
      nodeCount: trie.size,
      columnCount: nodes.length,
      biases: planes.map(({ bias }) => bias),
      calibration,
    };
    await writeFile(join(folder, SETTINGS_FILE), JSON.stringify(settings));
    const arrays = [trie.pairs(), nodes, this.tfidf.idf, ...planes.map(({ weights }) => weights)];
    await writeFile(join(folder, NUMBERS_FILE), arrays);
  }
}

export const loadSvmClassifier: ClassifierLoader = async (folder, scheme) => {
  const { nodeCount, columnCount, biases, calibration }: SavedSettings = JSON.parse(
    await readFile(join(folder, SETTINGS_FILE), 'utf8'),
  );
  const { buffer } = new Uint8Array(await readFile(join(folder, NUMBERS_FILE)));
  const startOf = (array: number): number => 4 * (2 * nodeCount + array * columnCount);
  const trie = PairTable.from(new Int32Array(buffer, 0, 2 * nodeCount));
  const tfidf = new Tfidf(
    new Int32Array(buffer, startOf(0), columnCount),
    new Float32Array(buffer, startOf(1), columnCount),
  );
  const planes = biases.map((bias, plane) => ({
    bias,
    weights: new Float32Array(buffer, startOf(2 + plane), columnCount),
  }));
  return new SvmClassifier(scheme, new NgramCounter(trie, false), tfidf, { planes, calibration });
};
