import type { Work } from '../base/work.js';
import type { Scheme } from '../corpus/scheme.js';
import type { Device } from '../neural/encoder/device.js';
import type { FineTuningSettings } from '../neural/training/job.js';

export interface Example {
  readonly text: string;
  readonly label: string;
  /** The sample's weight times its class's weight and cost. A learner adds no class weighting of its own. */
  readonly weight: number;
  /** A learner that holds data out keeps each group on one side. */
  readonly group: string;
  /** False for generated text and its children. */
  readonly real: boolean;
}

export interface TrainingData {
  readonly scheme: Scheme;
  readonly examples: readonly Example[];
  /** Never trained on. When it is empty, a learner that needs some holds it out of the examples. */
  readonly validation: readonly Example[];
  /** Real text of the kind that the classifier will meet. */
  readonly unlabelled: readonly string[];
}

export interface FitContext extends Work {
  readonly seed: number;
  /** Survives an interruption, so that the same fit can resume. */
  readonly checkpointFolder?: string;
}

/** What `createLearner` passes to every learner. Each takes what applies to it. */
export interface LearnerSettings extends FineTuningSettings {
  /** Where embeddings of posts may be kept between fits. */
  readonly cacheFolder?: string;
  /** Keeps each text's n-gram counts in memory, for many fits and predictions over the same texts. */
  readonly keepCounts?: boolean;
  /** Leaves the count of pattern matches out of the embedding learner's features. */
  readonly noPatterns?: boolean;
  /** Trained classifiers that a committee names. */
  readonly trained?: ReadonlyMap<string, Classifier>;
}

export interface Learner {
  /** Fails as `fit` would on any data, so that a bad model shows before others have trained for hours. */
  check?(work: Work): Promise<void>;
  /** Fills the cache folder for these texts, so that later fits and predictions, on any thread, find them there. */
  prepare?(texts: readonly string[], scheme: Scheme, work: Work): Promise<void>;
  fit(data: TrainingData, context: FitContext): Promise<Classifier>;
}

/** A trained classifier. It takes raw posts and does its own cleaning. */
export interface Classifier {
  /** Says which loader reads the saved folder. */
  readonly kind: string;
  readonly scheme: Scheme;
  /** True if its files hold words of its training texts, as a vocabulary does. */
  readonly keepsWords?: boolean;
  /** A committee's voters, by name. Its probabilities are the mean of theirs. */
  readonly members?: ReadonlyMap<string, Classifier>;
  /** A row for each text, in the order of the scheme's labels. No row depends on the other texts. */
  probabilities(texts: readonly string[], work: Work): Promise<number[][]>;
  /** Writes everything that loading needs, apart from `kind` and `scheme`, into an existing folder. */
  save(folder: string): Promise<void>;
  /** Adds, to the exported folder that it was loaded from, the files that only other programs read. */
  finishExport?(work: Work): Promise<void>;
}

export type ClassifierLoader = (folder: string, scheme: Scheme, work: Work, device?: Device) => Promise<Classifier>;
