import { type InferenceSession, Tensor } from 'onnxruntime-node';
import { breathe, type Work } from '../../base/work.js';
import { type Checkpoint, wordTableName } from '../encoder/checkpoint.js';
import type { Weight } from '../safetensors.js';
import { openSessionInMemory } from '../session.js';
import type { ParameterState, Update } from './adamw.js';
import type { Backend } from './backend.js';
import type { Dropout } from './dropout.js';
import { carriedName, gradientGraph, gradientName, scoringGraph } from './graphs.js';
import { type Pass, packedFeeds, planPasses } from './packing.js';

export interface LabelledSequence {
  readonly ids: Int32Array;
  readonly label: number;
  readonly weight: number;
}

/** Of the weighted sum of cross-entropies. */
export interface Gradients {
  readonly loss: number;
  readonly norm: number;
  readonly byName: ReadonlyMap<string, Tensor>;
}

interface Sessions {
  readonly scoring: InferenceSession;
  readonly gradient: InferenceSession;
}

/** A classifier whose weights and optimiser state live on a device. */
export class Trainable {
  readonly state = new Map<string, ParameterState>();
  readonly #backend: Backend;
  readonly #sessions: Sessions;
  readonly #dropout: Dropout;
  readonly #vocabulary: number;
  readonly #labelCount: number;

  private constructor({ weights, family }: Checkpoint, backend: Backend, sessions: Sessions, dropout: Dropout) {
    this.#backend = backend;
    this.#sessions = sessions;
    this.#dropout = dropout;
    this.#vocabulary = weights.need(wordTableName(family)).shape[0]!;
    this.#labelCount = weights.need(`${family.classifier.output}.weight`).shape[0]!;
  }

  static async open(checkpoint: Checkpoint, backend: Backend): Promise<Trainable> {
    const { graph, parameters, masks } = gradientGraph(checkpoint);
    const sessions = {
      gradient: await openSessionInMemory(graph, backend.sessionOptions([...parameters.keys()].map(gradientName))),
      scoring: await openSessionInMemory(scoringGraph(checkpoint).graph, backend.sessionOptions([])),
    };
    const trainable = new Trainable(checkpoint, backend, sessions, masks);
    for (const [name, weight] of parameters) trainable.state.set(name, untrainedState(weight));
    return trainable;
  }

  async logits(sequences: readonly Int32Array[], work: Work): Promise<Float32Array[]> {
    const logits: Float32Array[] = [];
    for (const pass of this.#passes(sequences)) {
      await breathe(work);
      const outputs = await this.#sessions.scoring.run(this.#feeds(pass, sequences));
      for (const [row, member] of pass.rows.flat().entries()) logits[member] = this.#row(outputs.logits!, row);
    }
    return logits;
  }

  /** Accumulates over as many passes as the batch needs. `stream` seeds the dropout. */
  async gradients(batch: readonly LabelledSequence[], stream: readonly number[], work: Work): Promise<Gradients> {
    const sequences = batch.map(({ ids }) => ids);
    const byName = new Map([...this.state.keys()].map((name) => [name, new Tensor(Float32Array.of(0)) as Tensor]));
    let loss = 0;
    let norm = 0;
    for (const [index, pass] of this.#passes(sequences).entries()) {
      await breathe(work);
      const members = pass.rows.flat().map((member) => batch[member]!);
      const targets = new Float32Array(members.length * this.#labelCount);
      for (const [row, { label, weight }] of members.entries()) targets[row * this.#labelCount + label] = weight;
      const outputs = await this.#sessions.gradient.run({
        ...this.#feeds(pass, sequences),
        ...this.#dropout.feeds(pass.rows.length * pass.rowLength, [...stream, index]),
        ...Object.fromEntries([...byName].map(([name, carried]) => [carriedName(name), carried])),
        targets: new Tensor(targets, [members.length, this.#labelCount]),
      });
      for (const [name, carried] of byName) {
        carried.dispose();
        byName.set(name, outputs[gradientName(name)]!);
      }
      for (const [row, { label, weight }] of members.entries()) {
        loss += weight * crossEntropy(this.#row(outputs.logits!, row), label);
      }
      norm = Math.sqrt(outputs.squaredNorm!.data[0] as number);
    }
    return { loss, norm, byName };
  }

  /** Clips the gradients to `largestNorm`, uses them up in one step of AdamW, and decays only matrices. */
  async step(
    { norm, byName }: Gradients,
    { largestNorm, ...update }: Omit<Update, 'gradientScale'> & { largestNorm: number },
  ): Promise<void> {
    const gradientScale = Math.min(1, largestNorm / (norm + 1e-6));
    for (const [name, gradient] of byName) {
      const weightDecay = gradient.dims.length > 1 ? update.weightDecay : 0;
      const next = await this.#backend.adamW(this.state.get(name)!, gradient, {
        ...update,
        weightDecay,
        gradientScale,
      });
      this.state.set(name, next);
      gradient.dispose();
    }
  }

  #passes(sequences: readonly Int32Array[]): Pass[] {
    const lengths = sequences.map(({ length }) => length);
    return planPasses(lengths, this.#backend.slotsPerPass);
  }

  #feeds(pass: Pass, sequences: readonly Int32Array[]): Record<string, Tensor> {
    const weights = [...this.state].map(([name, { weight }]) => [name, weight]);
    return { ...packedFeeds(pass, sequences, this.#vocabulary), ...Object.fromEntries(weights) };
  }

  #row({ data }: Tensor, row: number): Float32Array {
    return (data as Float32Array).slice(row * this.#labelCount, (row + 1) * this.#labelCount);
  }
}

export function crossEntropy(logits: Float32Array, label: number): number {
  const highest = Math.max(...logits);
  return Math.log(logits.reduce((total, logit) => total + Math.exp(logit - highest), 0)) + highest - logits[label]!;
}

function untrainedState({ shape, read }: Weight): ParameterState {
  const weight = new Tensor(read(), shape);
  const zeros = (): Tensor => new Tensor(new Float32Array(weight.size), shape);
  return { weight, mean: zeros(), square: zeros() };
}
