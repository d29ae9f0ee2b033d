import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { batches, sum } from '../../base/collections.js';
import { breathe, type Work } from '../../base/work.js';
import type { Scheme } from '../../corpus/scheme.js';
import { calibrated } from '../calibration.js';
import type { Classifier, ClassifierLoader } from '../learner.js';
import { NGRAM_GROUPS, NUMBERS_A_POST, TERM_GROUPS } from './groups.js';
import { marginsBy } from './machine.js';
import { MatrixBuilder } from './matrix.js';
import type { RichModel } from './model.js';
import { writeNumbers } from './numbers.js';
import { Reader } from './reader.js';
import { termMatcher } from './terms.js';
import { topicScorer } from './topics.js';
import { Vocabulary } from './vocabulary.js';

const FILE = 'rich-svm.json';
const TEXTS_A_BATCH = 64;

/** Rebuilds, from the names of a model's columns, all that turns texts into margins. */
function marginReader({
  columns,
  design,
  topics,
  patterns,
  machine,
}: RichModel): (texts: readonly string[]) => number[] {
  const vocabulary = new Vocabulary();
  const idsOf = (words: readonly string[]): number[] => words.map((word) => vocabulary.word(word));
  const termNames = [...new Set(columns.filter(([group]) => TERM_GROUPS.includes(group)).map(([, name]) => name))];
  const matchTerms = termMatcher(termNames.map((name) => idsOf(name.split(' '))));
  // The terms' features come first here, so that they need not wait for the count of n-grams.
  const termFeatures = TERM_GROUPS.length * termNames.length;
  const columnOf = new Int32Array(termFeatures + columns.length + 1).fill(-1);
  columns.slice(0, design.presentValues.length).forEach(([group, name], column) => {
    const way = TERM_GROUPS.indexOf(group);
    const feature =
      way < 0
        ? termFeatures + vocabulary.ngram(NGRAM_GROUPS.indexOf(group), name)
        : TERM_GROUPS.length * termNames.indexOf(name) + way;
    columnOf[feature] = column;
  });
  const scoreTopics = topics ? topicScorer({ ...topics, lemmas: idsOf(topics.lemmas) }) : () => [];
  vocabulary.close();
  const [reader, builder, margin] = [new Reader(vocabulary, patterns), new MatrixBuilder(), marginsBy(machine)];

  return (texts) => {
    const posts = texts.map((text) => reader.read(text));
    const rowStarts = new Int32Array(posts.length + 1);
    const matches = posts.map(({ lemmas }) => matchTerms(lemmas));
    const features = new Int32Array(sum(posts.map(({ ngrams }, row) => ngrams.length + matches[row]!.length)));
    let end = 0;
    for (const [row, { ngrams }] of posts.entries()) {
      for (let at = 0; at < ngrams.length; at++) features[end++] = termFeatures + ngrams[at]!;
      for (const match of matches[row]!) features[end++] = match;
      rowStarts[row + 1] = end;
    }
    const numbers = new Float32Array(posts.length * NUMBERS_A_POST);
    writeNumbers(posts, scoreTopics, numbers);
    const matrix = builder.build({ rowStarts, features }, numbers, { ...design, columnOf });
    return posts.map((_, row) => margin(matrix, row));
  };
}

/** A candidate of the search, under a scheme of two labels. */
export class RichClassifier implements Classifier {
  readonly kind = 'rich-svm';
  readonly keepsWords = true;
  readonly #marginsOf;

  /** Only the `scale` of margins is calibrated, so the boundary stays where the search put it. */
  constructor(
    readonly scheme: Scheme,
    private readonly model: RichModel,
    private readonly scale: number,
  ) {
    this.#marginsOf = marginReader(model);
  }

  async probabilities(texts: readonly string[], work: Work): Promise<number[][]> {
    const signs = this.scheme.labels.map(({ name }) => (this.scheme.atRisk.includes(name) ? 1 : -1));
    const calibration = { scale: this.scale, offsets: [0, 0] };
    const rows: number[][] = [];
    for (const batch of batches(texts, TEXTS_A_BATCH)) {
      for (const margin of this.#marginsOf(batch))
        rows.push(
          calibrated(
            signs.map((sign) => sign * margin),
            calibration,
          ),
        );
      await breathe(work);
    }
    return rows;
  }

  async save(folder: string): Promise<void> {
    await writeFile(join(folder, FILE), JSON.stringify({ scale: this.scale, model: this.model }, packArray));
  }
}

function packArray(_: string, value: unknown): unknown {
  if (!(value instanceof Float32Array || value instanceof Int32Array)) return value;
  const base64 = Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString('base64');
  return { base64, type: value instanceof Float32Array ? 'float32' : 'int32' };
}

function unpackArray(_: string, value: { base64?: string; type?: string } | null): unknown {
  if (value?.base64 === undefined) return value;
  const { buffer } = new Uint8Array(Buffer.from(value.base64, 'base64'));
  return value.type === 'float32' ? new Float32Array(buffer) : new Int32Array(buffer);
}

export const loadRichClassifier: ClassifierLoader = async (folder, scheme) => {
  const { model, scale } = JSON.parse(await readFile(join(folder, FILE), 'utf8'), unpackArray);
  return new RichClassifier(scheme, model, scale);
};
