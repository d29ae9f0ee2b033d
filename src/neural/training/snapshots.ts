import { existsSync } from 'node:fs';
import { mkdir, open, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Tensor } from 'onnxruntime-node';
import { codeOf, Failure } from '../../base/errors.js';
import { type Weight, Weights, writeSafetensors } from '../safetensors.js';
import { type ParameterState, STATE_PARTS } from './adamw.js';
import type { Backend } from './backend.js';

const PROGRESS_FILE = 'progress.json';

/** All that a run needs, beside its tensors, to go on exactly as it would have. */
export interface Progress {
  done: number;
  /** A running mean of the loss. */
  loss?: number;
  checksSinceBest: number;
  best?: { readonly done: number; readonly error: number; readonly logits: number[][] };
}

/** A run's files. Tensors are written first and the progress that names them last, so a crash spoils nothing. */
export class Snapshots {
  constructor(
    private readonly folder: string,
    private readonly state: Map<string, ParameterState>,
    private readonly backend: Backend,
  ) {}

  weightsPath(done: number): string {
    return join(this.folder, `weights-${done}.safetensors`);
  }

  saveWeights(done: number): Promise<void> {
    return this.#write(this.weightsPath(done), ['weight']);
  }

  async save(progress: Progress): Promise<void> {
    await this.#write(this.#statePath(progress.done), STATE_PARTS);
    await writeWhole(join(this.folder, PROGRESS_FILE), (draft) => writeFile(draft, JSON.stringify(progress)));
    const needed = [this.#statePath(progress.done), this.weightsPath(progress.best?.done ?? -1)];
    for (const file of await readdir(this.folder)) {
      if (file !== PROGRESS_FILE && !needed.includes(join(this.folder, file))) await rm(join(this.folder, file));
    }
  }

  /** Puts the saved tensors back. Gives nothing if there are none, or if they are damaged. */
  async restore(): Promise<Progress | undefined> {
    if (!existsSync(join(this.folder, PROGRESS_FILE))) return undefined;
    let progress: Progress;
    let saved: Weights;
    try {
      progress = JSON.parse(await readFile(join(this.folder, PROGRESS_FILE), 'utf8'));
      const bestPaths = progress.best ? [this.weightsPath(progress.best.done)] : [];
      saved = new Weights('the checkpoint', [...bestPaths, this.#statePath(progress.done)]);
    } catch (error) {
      if (error instanceof Failure || error instanceof SyntaxError || codeOf(error) === 'ENOENT') return undefined;
      throw error;
    }
    for (const [name, state] of this.state) {
      for (const part of STATE_PARTS) state[part] = new Tensor(saved.need(keyOf(name, part)).read(), state[part].dims);
    }
    return progress;
  }

  #statePath(done: number): string {
    return join(this.folder, `state-${done}.safetensors`);
  }

  async #write(path: string, parts: readonly (keyof ParameterState)[]): Promise<void> {
    const tensors: Weight[] = [];
    for (const [name, state] of this.state) {
      for (const part of parts) {
        const values = await this.backend.download(state[part]);
        tensors.push({ name: keyOf(name, part), shape: state[part].dims, read: () => values });
      }
    }
    await mkdir(this.folder, { recursive: true });
    await writeWhole(path, (draft) => writeSafetensors(draft, tensors));
  }
}

async function writeWhole(path: string, write: (draft: string) => Promise<void>): Promise<void> {
  const draft = `${path}.partial`;
  await write(draft);
  const file = await open(draft, 'r+');
  await file.sync().finally(() => file.close());
  await rename(draft, path);
}

function keyOf(name: string, part: keyof ParameterState): string {
  return part === 'weight' ? name : `${name}/${part}`;
}
