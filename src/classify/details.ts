import type { Scheme } from '../corpus/scheme.js';
import type { DecisionRules } from './decide.js';
import type { RecallTrade } from './target-recall.js';

/** What is known of a trained classifier beyond its own files. It travels with an export. */
export interface ClassifierDetails {
  readonly scheme: Scheme;
  readonly learner: string;
  readonly rules: DecisionRules;
  /** True if its files hold words of real posts. */
  readonly holdsRealText: boolean;
  /** Null when it was trained elsewhere, so that overlap with a test set cannot be found. */
  readonly training: Training | null;
}

export interface Training {
  readonly datasets: readonly string[];
  readonly size: number;
  readonly labels: Readonly<Record<string, number>>;
  readonly origins: Readonly<Record<string, number>>;
  /** How many of its training, validation and adaptation samples are real or derive from real text. */
  readonly realText: number;
  readonly cost: number;
  readonly seed: number;
  /** `dataset` is null when the validation posts were held out of the training data. */
  readonly validation?: { readonly dataset: string | null; readonly size: number };
  readonly adaptation?: { readonly dataset: string; readonly size: number };
  readonly targetRecall?: RecallTrade;
  /** True if a committee member was trained elsewhere. */
  readonly partlyUnknown?: boolean;
}

export function isOfUnknownTraining({ training }: ClassifierDetails): boolean {
  return training === null || training.partlyUnknown === true;
}
