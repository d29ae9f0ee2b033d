import type { Work } from '../../base/work.js';
import type { PackFile } from '../../patterns/pack-file.js';
import type { SparseMatrix } from '../svm/sparse.js';
import type { Candidate } from './candidate.js';
import { designOf } from './design.js';
import { GROUPS, MEASURE_GROUPS, NUMERIC_FEATURES, TERM_GROUPS } from './groups.js';
import { type Machine, trainMachine } from './machine.js';
import { type Design, MatrixBuilder } from './matrix.js';
import type { Material, Prepared } from './prepare.js';
import type { TopicModel } from './topics.js';

/** A trained candidate as plain data, in which words are spelt out. */
export interface RichModel {
  /** The group and name of each column. N-grams come first, then terms, then numbers. */
  readonly columns: readonly (readonly [group: string, name: string])[];
  readonly design: Omit<Design, 'columnOf'>;
  /** Null when no topic feature was selected. */
  readonly topics: (Omit<TopicModel, 'lemmas'> & { readonly lemmas: readonly string[] }) | null;
  /** The whole pack, so that the model does not change when the pack's file does. Null when its count was not selected. */
  readonly patterns: PackFile | null;
  readonly machine: Machine;
}

export interface Influence {
  readonly group: string;
  readonly name: string;
  /** The feature's weight times its root mean square in the training posts. Above 0 points to risk. */
  readonly effect: number;
}

const FINAL_TOLERANCE = 0.05;
const MOST_INFLUENCES = 15;
/** A phrase that only a few posts hold could identify them. */
const FEWEST_POSTS_TO_NAME = 10;

/** Trains on the first fit of `prepared`, whose training rows are those with a weight. */
export async function trainModel(
  { reader: { vocabulary, patterns }, positive, seed }: Material,
  { table, fits, topics, ngrams, terms }: Prepared,
  weights: Float32Array,
  candidate: Candidate,
  work: Work,
): Promise<{ model: RichModel; influences: Influence[] }> {
  const { design, features } = designOf(table, fits[0]!, candidate);
  const matrix = new MatrixBuilder().build(table, fits[0]!.numbers, design);
  const machine = await trainMachine(matrix, positive, weights, candidate, { seed, tolerance: FINAL_TOLERANCE }, work);

  const describe = vocabulary.describer();
  const spell = (words: readonly number[]): string[] => words.map((word) => vocabulary.words[word]!);
  const nameOf = (feature: number): string => {
    if (feature < ngrams.length) return describe(ngrams[feature]!).name;
    const term = terms[Math.floor((feature - ngrams.length) / TERM_GROUPS.length)];
    return term ? spell(term).join(' ') : NUMERIC_FEATURES.at(feature - table.groupOf.length)!.name;
  };
  const { presentValues, unitLength, numeric } = design;
  const usesTopics = numeric.some(({ place }) => place >= MEASURE_GROUPS.length);
  const model: RichModel = {
    columns: Array.from(features, (feature) => [GROUPS[table.groupOf[feature]!]!, nameOf(feature)]),
    design: { presentValues, unitLength, numeric },
    topics: usesTopics ? { ...topics[0]!, lemmas: spell(topics[0]!.lemmas) } : null,
    patterns: numeric.some(({ place }) => MEASURE_GROUPS[place] === 'PATTERNS') ? patterns : null,
    machine,
  };
  return { model, influences: influencesOf(model, matrix, weights) };
}

/** The features that push hardest each way, but for topics, which have only numbers. A kernel machine has no weights to read. */
function influencesOf({ columns, machine }: RichModel, matrix: SparseMatrix, rowWeights: Float32Array): Influence[] {
  if (!('weights' in machine)) return [];
  const [sizes, posts] = [new Float64Array(columns.length), new Int32Array(columns.length)];
  const rows = [...rowWeights.keys()].filter((row) => rowWeights[row]! > 0);
  for (const row of rows) {
    for (let at = matrix.rowStarts[row]!; at < matrix.rowStarts[row + 1]!; at++) {
      sizes[matrix.columns[at]!]! += matrix.values[at]! ** 2 / rows.length;
      posts[matrix.columns[at]!]!++;
    }
  }
  const ranked = columns
    .map(([group, name], column) => ({ group, name, effect: machine.weights[column]! * Math.sqrt(sizes[column]!) }))
    .filter(({ name }, column) => posts[column]! >= FEWEST_POSTS_TO_NAME && !/^topic \d+$/.test(name))
    .sort((first, second) => second.effect - first.effect);
  return ranked.filter((_, rank) => rank < MOST_INFLUENCES || rank >= ranked.length - MOST_INFLUENCES);
}
