import { Random } from '../../base/random.js';
import type { Work } from '../../base/work.js';
import { MOST_TOPICS, TOPIC_COUNTS } from './groups.js';
import { addScaled, singularVectors } from './svd.js';

const MOST_DOCUMENTS = 2000;
const MOST_LEMMAS = 4000;
const FEWEST_DOCUMENTS_A_LEMMA = 3;

/** Latent semantic analysis of a background corpus. */
export interface TopicModel {
  readonly lemmas: readonly number[];
  readonly idf: Float32Array;
  /** `MOST_TOPICS` numbers for each lemma. */
  readonly basis: Float32Array;
  /** For each count of topics, the mean direction of the domain's documents, padded to `MOST_TOPICS`. */
  readonly centres: Float32Array;
}

/** Gives a document's known lemmas, as columns, with idf weights of total length 1. */
function weigher({
  lemmas,
  idf,
}: Pick<TopicModel, 'lemmas' | 'idf'>): (document: Int32Array) => { columns: number[]; values: number[] } {
  const columnOf = new Map(lemmas.map((lemma, column) => [lemma, column]));
  return (document) => {
    const columns: number[] = [];
    for (const lemma of new Set(document)) if (columnOf.has(lemma)) columns.push(columnOf.get(lemma)!);
    const length = Math.sqrt(columns.reduce((total, column) => total + idf[column]! ** 2, 0));
    return { columns, values: columns.map((column) => idf[column]! / length) };
  };
}

/** Gives a document's topic scores, and then its mean cosine with the domain's documents at each count of topics. */
export function topicScorer(model: TopicModel): (document: Int32Array) => Float32Array {
  const weigh = weigher(model);
  return (document) => {
    const scores = new Float32Array(MOST_TOPICS + TOPIC_COUNTS.length);
    const { columns, values } = weigh(document);
    columns.forEach((column, at) => {
      addScaled(scores, 0, model.basis, column * MOST_TOPICS, values[at]!, MOST_TOPICS);
    });
    TOPIC_COUNTS.forEach((count, size) => {
      let product = 0;
      for (let topic = 0; topic < count; topic++)
        product += scores[topic]! * model.centres[size * MOST_TOPICS + topic]!;
      scores[MOST_TOPICS + size] = product / lengthOf(scores, count);
    });
    return scores;
  };
}

/** A topic model, and the domain's documents that its centres are the mean of. */
export interface FittedTopics {
  readonly model: TopicModel;
  readonly centred: ReadonlySet<Int32Array>;
}

/** Leaves a document's likeness to itself out of its mean cosine, which would otherwise give its label away. */
export function trainingScorer({ model, centred }: FittedTopics): (document: Int32Array) => Float32Array {
  const score = topicScorer(model);
  return (document) => {
    const scores = score(document);
    if (!centred.has(document) || centred.size === 1 || scores[0] === 0) return scores;
    for (let at = MOST_TOPICS; at < scores.length; at++) {
      scores[at] = (scores[at]! * centred.size - 1) / (centred.size - 1);
    }
    return scores;
  };
}

/** The length of the first `count` scores, or 1 in place of 0. */
function lengthOf(scores: Float32Array, count: number): number {
  let total = 0;
  for (let topic = 0; topic < count; topic++) total += scores[topic]! ** 2;
  return Math.sqrt(total) || 1;
}

export async function fitTopics(
  background: readonly Int32Array[],
  domain: readonly Int32Array[],
  seed: number,
  work: Work,
): Promise<FittedTopics> {
  const sample = (all: readonly Int32Array[]): Int32Array[] =>
    new Random(seed, 'topics').shuffled(all).slice(0, MOST_DOCUMENTS);
  const documents = sample(background);
  const frequencies = new Map<number, number>();
  for (const document of documents) {
    for (const lemma of new Set(document)) frequencies.set(lemma, (frequencies.get(lemma) ?? 0) + 1);
  }
  const common = [...frequencies]
    .filter(([, count]) => count >= FEWEST_DOCUMENTS_A_LEMMA)
    .sort((first, second) => second[1] - first[1])
    .slice(0, MOST_LEMMAS);
  const weighting = {
    lemmas: common.map(([lemma]) => lemma),
    idf: Float32Array.from(common, ([, count]) => Math.log((1 + documents.length) / count)),
  };
  const rows = documents.map(weigher(weighting));
  const rowStarts = new Int32Array(rows.length + 1);
  for (const [row, { columns }] of rows.entries()) rowStarts[row + 1] = rowStarts[row]! + columns.length;
  const matrix = {
    rowStarts,
    columns: new Int32Array(rows.flatMap(({ columns }) => columns)),
    values: new Float32Array(rows.flatMap(({ values }) => values)),
    columnCount: common.length,
  };
  const basis = await singularVectors(matrix, MOST_TOPICS, seed, work);
  const model = { ...weighting, basis, centres: new Float32Array(TOPIC_COUNTS.length * MOST_TOPICS) };
  const centred = new Set(sample(domain));
  const domainScores = [...centred].map(topicScorer(model));
  for (const scores of domainScores) {
    TOPIC_COUNTS.forEach((count, size) => {
      addScaled(model.centres, size * MOST_TOPICS, scores, 0, 1 / lengthOf(scores, count) / domainScores.length, count);
    });
  }
  return { model, centred };
}
