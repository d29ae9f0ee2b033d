export const KERNELS = ['linear', 'polynomial', 'sigmoid', 'rbf'] as const;
export const WEIGHTINGS = ['binary', 'ratio'] as const;
export const SELECTION_MODES = ['none', 'group', 'nbest', 'strata'] as const;

export type SelectionMode = (typeof SELECTION_MODES)[number];
export type Weighting = (typeof WEIGHTINGS)[number];

export interface Kernel {
  readonly kernel: (typeof KERNELS)[number];
  readonly gamma: number;
  readonly degree: number;
}

export interface Hyperparameters extends Kernel {
  /** The SVM's C. */
  readonly penalty: number;
  readonly weighting: Weighting;
  /** Added to every margin: more finds more at-risk posts, with more false alarms. */
  readonly shift: number;
}

/** What one gene switches: one of a group's equal parts, in order of information gain. */
export interface Unit {
  readonly group: number;
  readonly part: number;
  readonly parts: number;
}

/** One choice of features and hyperparameters. */
export interface Candidate extends Hyperparameters {
  readonly selection: SelectionMode;
  readonly units: readonly Unit[];
}
