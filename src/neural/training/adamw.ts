import { type InferenceSession, Tensor } from 'onnxruntime-node';
import { Graph, type Value } from '../graph.js';
import { openSessionInMemory } from '../session.js';
import { arithmetic } from './derivatives.js';

const MEAN_DECAY = 0.9;
const SQUARE_DECAY = 0.999;
const EPSILON = 1e-6;
/** On the CPU, a slice of this many numbers goes through every operator while it is in the cache. */
const SLICE_LENGTH = 2 ** 15;

export const STATE_PARTS = ['weight', 'mean', 'square'] as const;

/** A parameter, and the running mean and mean square of its gradient. */
export type ParameterState = Record<(typeof STATE_PARTS)[number], Tensor>;

export interface Update {
  /** Counts from 1. */
  readonly step: number;
  readonly learningRate: number;
  readonly weightDecay: number;
  /** What clipping multiplies the gradient by. */
  readonly gradientScale: number;
}

export type AdamW = (state: ParameterState, gradient: Tensor, update: Update) => Promise<ParameterState>;

/** Updates the state's arrays in place: new ones would cost more to allocate than the arithmetic does. */
export async function adamWOnCpu(): Promise<AdamW> {
  const session = await openSessionInMemory(updateGraph(), { intraOpNumThreads: 1 });
  return async (state, gradient, update) => {
    const factors = factorsOf(update);
    for (let start = 0; start < gradient.size; start += SLICE_LENGTH) {
      const slice = ({ data }: Tensor): Tensor =>
        new Tensor((data as Float32Array).subarray(start, start + SLICE_LENGTH));
      const { weight, mean, square } = state;
      const slices = { weight: slice(weight), mean: slice(mean), square: slice(square), gradient: slice(gradient) };
      const next = await session.run({ ...slices, ...factors });
      for (const part of STATE_PARTS) {
        (state[part].data as Float32Array).set(next[`next ${part}`]!.data as Float32Array, start);
      }
    }
    return state;
  };
}

/** The new state stays on the GPU. */
export async function adamWOnGpu(options: InferenceSession.SessionOptions): Promise<AdamW> {
  const session = await openSessionInMemory(updateGraph(), { ...options, preferredOutputLocation: 'gpu-buffer' });
  return async (state, gradient, update) => {
    const next = await session.run({ ...state, gradient, ...factorsOf(update) });
    for (const part of STATE_PARTS) state[part].dispose();
    return { weight: next['next weight']!, mean: next['next mean']!, square: next['next square']! };
  };
}

/** PyTorch's formula, with the bias corrections, the clipping and the rate folded into scalars. */
function factorsOf({ step, learningRate, weightDecay, gradientScale }: Update): Record<string, Tensor> {
  const squareCorrection = Math.sqrt(1 - SQUARE_DECAY ** step);
  const factors = {
    meanGain: (1 - MEAN_DECAY) * gradientScale,
    squareGain: (1 - SQUARE_DECAY) * gradientScale ** 2,
    epsilon: EPSILON * squareCorrection,
    stride: (learningRate * squareCorrection) / (1 - MEAN_DECAY ** step),
    kept: 1 - learningRate * weightDecay,
  };
  return Object.fromEntries(Object.entries(factors).map(([name, value]) => [name, new Tensor(Float32Array.of(value))]));
}

function updateGraph(): Graph {
  const graph = new Graph();
  const { plus, minus, times } = arithmetic(graph);
  const input = (name: string): Value => graph.input(name, 'float32');
  const gradient = input('gradient');
  const mean = plus(times(input('mean'), MEAN_DECAY), times(gradient, input('meanGain')));
  const square = plus(times(input('square'), SQUARE_DECAY), times(gradient, gradient, input('squareGain')));
  const direction = graph.op('Div', [mean, plus(graph.op('Sqrt', [square]), input('epsilon'))]);
  graph.output('next weight', minus(times(input('weight'), input('kept')), times(direction, input('stride'))));
  graph.output('next mean', mean);
  graph.output('next square', square);
  return graph;
}
