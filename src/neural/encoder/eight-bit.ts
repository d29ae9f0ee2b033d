/**
 * Encoders keep a few channels far larger than the rest, and those would take up most of the 8-bit range. Each is
 * shrunk before rounding and its column of the weights grown to match (SmoothQuant, Xiao et al. 2023).
 */
import { Tensor } from 'onnxruntime-node';
import { Graph, type Value } from '../graph.js';
import { linear, rowSteps } from '../linear.js';
import type { Weight } from '../safetensors.js';
import { openSessionInMemory } from '../session.js';
import type { Checkpoint } from './checkpoint.js';
import { FedOperations, Operations } from './operations.js';

/** The large channels are the same for any text, so one fixed text finds them and no post affects another. */
export const SAMPLE_TEXT =
  "I was late for work again, so my sister drove me. Why does it always rain on Mondays? We've laughed about it " +
  'since 2019: twenty minutes in traffic, and nobody feels any better!';

/** For layers that share an input, how much each of its channels is shrunk. */
type Smoothing = ReadonlyMap<string, Float32Array>;

/** Builds the graph once in floats and runs it on `sample`, then gives the operations that build it in 8 bits. */
export async function eightBitOperations(
  checkpoint: Checkpoint,
  build: (operations: Operations) => void,
  sample: Readonly<Record<string, Tensor>>,
): Promise<Operations> {
  const watching = new WatchingOperations(new Graph(), checkpoint);
  build(watching);
  for (const [key, peaks] of watching.peaks) watching.graph.output(key, watching.graph.op('Max', peaks));
  const session = await openSessionInMemory(watching.graph, {
    intraOpNumThreads: 1,
    graphOptimizationLevel: 'disabled',
  });
  const weights = [...watching.parameters].map(([name, weight]) => [name, new Tensor(weight.read(), weight.shape)]);
  const peaks = await session.run({ ...sample, ...Object.fromEntries(weights) }, [...watching.peaks.keys()]);
  await session.release();
  const smoothing = Object.entries(peaks).map(([key, { data }]) => [key, shrinkage(data as Float32Array)] as const);
  return new EightBitOperations(checkpoint, new Map(smoothing));
}

function shrinkage(peaks: Float32Array): Float32Array {
  const usual = peaks.toSorted()[peaks.length >> 1]! || 1;
  return peaks.map((peak) => Math.sqrt(Math.max(1, peak / usual)));
}

function keyOf(layers: readonly string[]): string {
  return `${layers.join('+')}/smoothing`;
}

class WatchingOperations extends FedOperations {
  readonly peaks = new Map<string, Value[]>();

  override linears(input: Value, layers: readonly string[]): Value[] {
    const { graph, checkpoint } = this;
    // Inside the feed-forward block, which channels are large does depend on the text.
    if (this.weight(`${layers[0]}.weight`).shape[1]! <= checkpoint.config.hidden_size) {
      const peaks = graph.op('ReduceMax', [graph.op('Abs', [input]), graph.ints(0)], { keepdims: 0 });
      this.peaks.set(keyOf(layers), [...(this.peaks.get(keyOf(layers)) ?? []), peaks]);
    }
    return super.linears(input, layers);
  }
}

class EightBitOperations extends Operations {
  readonly #smoothing: Smoothing;

  constructor(checkpoint: Checkpoint, smoothing: Smoothing) {
    super(new Graph(), checkpoint);
    this.#smoothing = smoothing;
  }

  override linears(input: Value, layers: readonly string[]): Value[] {
    const { graph } = this;
    const name = keyOf(layers);
    const factors = this.#smoothing.get(name);
    const inverses = factors && { name, shape: [factors.length], read: () => factors.map((factor) => 1 / factor) };
    const parts = inverses ? [this.multiply(input, graph.weight(inverses))] : this.#unsmoothedParts(input);
    return layers.map((layer) => {
      const stored = this.weight(`${layer}.weight`);
      const weight = factors ? withColumnsGrown(stored, name, factors) : stored;
      const products = parts.map((part) => linear(graph, part, weight, 'int8'));
      return [...products, ...this.biasOf(layer)].reduce((sum, term) => this.add(sum, term));
    });
  }

  /** A spiky input goes through as its 8-bit rounding and the remainder, which together hold 16 bits. */
  #unsmoothedParts(input: Value): Value[] {
    const { graph, checkpoint } = this;
    if (!checkpoint.family.spiky) return [input];
    const steps = rowSteps(graph, input);
    const rounded = this.multiply(graph.op('Round', [graph.op('Div', [input, steps])]), steps);
    return [rounded, graph.op('Sub', [input, rounded])];
  }
}

function withColumnsGrown(weight: Weight, key: string, factors: Float32Array): Weight {
  const read = (): Float32Array => {
    const values = weight.read();
    for (let start = 0; start < values.length; start += factors.length) {
      for (let column = 0; column < factors.length; column++) values[start + column]! *= factors[column]!;
    }
    return values;
  };
  return { name: `${weight.name}*${key}`, shape: weight.shape, read };
}
