import { range, Tally } from '../../base/collections.js';
import { UsageError } from '../../base/errors.js';
import { breathe, type Work } from '../../base/work.js';
import { fitCalibration } from '../../classify/calibration.js';
import type { Example } from '../../classify/learner.js';
import type { Candidate } from '../../classify/rich/candidate.js';
import { RichClassifier } from '../../classify/rich/classifier.js';
import { type Influence, trainModel } from '../../classify/rich/model.js';
import { type Material, prepare } from '../../classify/rich/prepare.js';
import { type Post, Reader } from '../../classify/rich/reader.js';
import { Vocabulary } from '../../classify/rich/vocabulary.js';
import { weighClasses } from '../../classify/weights.js';
import { labelsOf, type Scheme } from '../../corpus/scheme.js';
import { assignParts } from '../../corpus/splits.js';
import { packPath, readPackFile } from '../../patterns/pack-file.js';
import setUpTrials, { type Folds } from './fold.job.js';

export interface Background {
  readonly documents: readonly { readonly text: string; readonly domain: boolean }[];
  /** Whether each fit adds its own training posts. */
  readonly addsTraining: boolean;
}

export interface TaskSettings {
  readonly leastGain: number;
  readonly seed: number;
}

export type Trainer = (
  candidate: Candidate,
  scale?: number,
) => Promise<{ classifier: RichClassifier; influences: Influence[] }>;

const CALIBRATION_FOLDS = 3;
const USUAL_SCALE = 2;

/** Labelled posts, read once, from which any subset can be searched or trained on. */
export class Task {
  private constructor(
    readonly scheme: Scheme,
    private readonly postOf: ReadonlyMap<string, Post>,
    private readonly common: Omit<Material, 'posts' | 'positive'>,
  ) {}

  static async read(
    scheme: Scheme,
    examples: readonly Example[],
    background: Background,
    { leastGain, seed }: TaskSettings,
    work: Work,
  ): Promise<Task> {
    const patterns = scheme.patterns === undefined ? null : readPackFile(packPath(scheme.patterns));
    const reader = new Reader(new Vocabulary(), patterns);
    const texts = new Set([...examples, ...background.documents].map(({ text }) => text));
    const postOf = new Map<string, Post>();
    for (const text of texts) {
      postOf.set(text, reader.read(text));
      if (postOf.size % 100 > 0) continue;
      work.emit({ type: 'progress', task: 'Reading features', done: postOf.size, total: texts.size, unit: 'posts' });
      await breathe(work);
    }
    const documents = background.documents.map(({ text, domain }) => ({ lemmas: postOf.get(text)!.lemmas, domain }));
    return new Task(scheme, postOf, {
      reader,
      background: documents,
      addsTraining: background.addsTraining,
      leastGain,
      seed,
    });
  }

  async folds(examples: readonly Example[], foldOf: Uint16Array, plain: boolean, work: Work): Promise<Folds> {
    const material = this.#material(examples);
    const count = new Set(foldOf).size;
    const trainingRows = range(count).map((fold) => range(examples.length).filter((row) => foldOf[row] !== fold));
    const { table, fits } = await prepare(material, trainingRows, work);
    if (fits.some(({ groupSizes }) => groupSizes.every((size) => size === 0))) {
      throw new UsageError('No feature passes the information-gain filter. Lower --least-gain, or add samples.');
    }
    return {
      table,
      fits,
      positive: material.positive,
      weights: this.#weights(examples),
      foldOf,
      seed: material.seed,
      plain,
    };
  }

  /** Fits what does not depend on the candidate, and returns a function that trains any candidate on it. */
  async trainer(examples: readonly Example[], work: Work): Promise<Trainer> {
    const material = this.#material(examples);
    const prepared = await prepare(material, [range(examples.length)], work);
    return async (candidate, scale = USUAL_SCALE) => {
      const { model, influences } = await trainModel(material, prepared, this.#weights(examples), candidate, work);
      return { classifier: new RichClassifier(this.scheme, model, scale), influences };
    };
  }

  #material(examples: readonly Example[]): Material {
    return {
      ...this.common,
      posts: examples.map(({ text }) => this.postOf.get(text)!),
      positive: Uint8Array.from(examples, ({ label }) => Number(this.scheme.atRisk.includes(label))),
    };
  }

  #weights(examples: readonly Example[]): Float32Array {
    return Float32Array.from(weighClasses(examples, this.scheme), ({ weight }) => weight);
  }
}

/** Grouped, stratified folds. Every label must have a group for each fold. */
export function assignFolds(examples: readonly Example[], scheme: Scheme, folds: number, seed: number): Uint16Array {
  const groups = Tally.of(new Map(examples.map(({ label, group }) => [`${label}\n${group}`, label])).values());
  for (const label of labelsOf(scheme)) {
    const count = groups.get(label) ?? 0;
    if (count >= folds) continue;
    const fewer = count >= 2 ? `Use --folds ${count}, or add` : 'Add';
    throw new UsageError(
      `The label "${label}" has ${count} independent samples to search on, fewer than the ${folds} folds. ${fewer} samples of it; one author's or family's count as one.`,
    );
  }
  return assignParts(examples, new Array(folds).fill(1), seed);
}

/** The scale that turns a candidate's margins into log-odds, from a few folds' held-out margins. */
export async function calibrationScale(folds: Folds, candidate: Candidate, work: Work): Promise<number> {
  const trial = setUpTrials(folds, work);
  const heldOut = [];
  for (const fold of range(Math.min(CALIBRATION_FOLDS, folds.fits.length))) {
    const labels = folds.positive.filter((_, row) => folds.foldOf[row] === fold);
    for (const [index, margin] of (await trial({ candidate, fold })).entries()) {
      heldOut.push({ scores: [-margin, margin], label: labels[index]!, weight: 1 });
    }
  }
  return fitCalibration(heldOut, [1, 1], USUAL_SCALE).scale;
}
