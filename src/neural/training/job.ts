import type { Device } from '../encoder/device.js';
import type { ModelFiles } from '../hub.js';

export interface TrainingText {
  readonly text: string;
  readonly label: number;
  readonly weight: number;
}

/** What is left out follows from the model and the amount of data: see plan.ts. */
export interface FineTuningSettings {
  readonly epochs?: number;
  readonly learningRate?: number;
  readonly batchSize?: number;
  readonly dropout?: number;
  readonly window?: number;
  readonly patience?: number;
  readonly device?: Device;
}

export interface FineTuningJob {
  readonly model: ModelFiles;
  readonly labelCount: number;
  readonly texts: readonly TrainingText[];
  /** May be empty, and then every step is taken and the last weights are kept. */
  readonly validation: readonly TrainingText[];
  readonly settings: FineTuningSettings;
  readonly seed: number;
  /** For this job's own files. If it holds a checkpoint, training goes on from there. */
  readonly folder: string;
}

export interface FineTuned {
  /** Safetensors of the best weights. Its word table has only the rows of `words`. */
  readonly path: string;
  readonly words: readonly number[];
  /** What weight decay has left of the other rows. */
  readonly unusedWordScale: number;
  readonly window: number;
  readonly validationLogits: readonly number[][];
}
