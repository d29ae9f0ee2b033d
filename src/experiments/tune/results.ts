import type { ClassifierDetails } from '../../classify/details.js';
import type { Candidate, Hyperparameters, SelectionMode } from '../../classify/rich/candidate.js';
import type { Influence } from '../../classify/rich/model.js';
import type { Comparison } from '../../evaluate/evaluation.js';
import type { ScoreSheet } from '../../evaluate/scoring.js';
import type { CurvePoint, PairTest, SkewRow } from './analyses.js';
import type { Fitness, Individual, Rates } from './objectives.js';
import type { Searched } from './search.js';

export type Curves = Readonly<Record<string, readonly { readonly x: number; readonly y: number }[]>>;

export interface Choice extends Hyperparameters {
  readonly selection: SelectionMode;
}

/** What `tune` returns, and keeps with its classifier. */
export interface Tuning extends Pick<Searched, 'stopped' | 'candidates' | 'front' | 'history'> {
  readonly name: string;
  readonly fitness: Fitness;
  readonly chosen: Choice;
  /** The share of each feature group that the classifier uses. */
  readonly groups: Readonly<Record<string, number>>;
  readonly influences: readonly Influence[];
  /** Optimistic: the winner was chosen on these very folds. */
  readonly crossValidated: Rates & { readonly n: number };
  readonly unseen: Rates & ScoreSheet & { readonly n: number; readonly dataset: string | null };
  readonly baselines: Comparison['baselines'];
  /** How many posts the saved classifier was trained on. */
  readonly size: number;
}

export interface TunedDetails extends ClassifierDetails {
  readonly tuning: Tuning;
  readonly curves: Curves;
  /** A hash of all that gives a genome its meaning and the unseen posts their innocence. */
  readonly space: string;
}

export interface AnalysedSystem {
  readonly name: string;
  readonly unseen: Rates;
  readonly errors: number;
  /** The rest is missing for the default `svm`, which is not searched. */
  readonly crossValidated?: Rates;
  readonly chosen?: Choice;
  readonly search?: Pick<Searched, 'stopped' | 'candidates' | 'groupUse'>;
}

/** What `analyse` returns and publishes. */
export interface Analysis {
  readonly name: string;
  readonly dataset: string;
  readonly fitness: Fitness;
  readonly searchSize: number;
  readonly unseenSize: number;
  readonly systems: readonly AnalysedSystem[];
  readonly baselines: Comparison['baselines'];
  readonly pairs: readonly PairTest[];
  /** The system of best cross-validated fitness. What follows is about it. */
  readonly best: string;
  readonly influences: readonly Influence[];
  readonly learningCurve: readonly CurvePoint[];
  readonly skew: readonly SkewRow[];
  readonly curves: Curves;
}

export function choiceOf({ units: _, ...choice }: Candidate): Choice {
  return choice;
}

export function ratesIn({ precision, recall, f1, f2, macroF1 }: Individual): Rates {
  return { precision, recall, f1, f2, macroF1 };
}

export function curveOf(history: readonly number[]): Curves[string] {
  return history.map((y, index) => ({ x: index + 1, y }));
}
