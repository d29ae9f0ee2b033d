import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Work } from '../../base/work.js';
import type { Scheme } from '../../corpus/scheme.js';
import { type Calibration, calibrated } from '../calibration.js';
import type { Classifier, ClassifierLoader } from '../learner.js';
import { type FeatureRecipe, Features } from './features.js';
import { type LinearModel, scoresOf } from './linear-model.js';

const FILE = 'embedding.json';

interface Saved {
  readonly features: FeatureRecipe;
  readonly planes: number[][];
  readonly calibration: Calibration;
}

/** Spreads the scores of the labels that were trained on over all the scheme's labels. */
export function schemeScores(scores: readonly number[], trained: readonly boolean[]): readonly number[] {
  let next = 0;
  return scores.length === trained.length ? scores : trained.map((has) => (has ? scores[next++]! : 0));
}

export class EmbeddingClassifier implements Classifier {
  readonly kind = 'embedding';

  constructor(
    readonly scheme: Scheme,
    private readonly features: Features,
    private readonly model: LinearModel,
    private readonly calibration: Calibration,
  ) {}

  async probabilities(texts: readonly string[], work: Work): Promise<number[][]> {
    const trained = this.calibration.offsets.map((offset) => offset !== null);
    const rows = await this.features.rowsOf(texts, work);
    return rows.map((row) => calibrated(schemeScores(scoresOf(this.model, row), trained), this.calibration));
  }

  async save(folder: string): Promise<void> {
    const planes = this.model.map((plane) => [...plane]);
    const saved: Saved = { features: this.features.recipe, planes, calibration: this.calibration };
    await writeFile(join(folder, FILE), JSON.stringify(saved));
  }
}

export const loadEmbeddingClassifier: ClassifierLoader = async (folder, scheme) => {
  const { features, planes, calibration }: Saved = JSON.parse(await readFile(join(folder, FILE), 'utf8'));
  const model = planes.map((plane) => Float64Array.from(plane));
  return new EmbeddingClassifier(scheme, new Features(features), model, calibration);
};
