import type { Activation } from '../encoder/families.js';
import { FedOperations, Operations } from '../encoder/operations.js';
import type { Value } from '../graph.js';
import { arithmetic, slopeOf, summedByRow, throughStandardising } from './derivatives.js';
import { Dropout } from './dropout.js';
import { Tape } from './tape.js';

/** The encoder's operations with their derivatives, and with dropout. */
export class DifferentiatedOperations extends FedOperations {
  readonly tape = new Tape(this.graph);
  /** The backward pass is written in the same operations, unrecorded. */
  readonly #plain = new Operations(this.graph, this.checkpoint);
  readonly #math = arithmetic(this.graph);
  readonly masks = new Dropout(this.#plain);

  override parameter(name: string): Value {
    return this.tape.watch(super.parameter(name));
  }

  override linears(input: Value, layers: readonly string[]): Value[] {
    const { graph } = this;
    return super.linears(input, layers).map((output, index) => {
      const weight = this.parameter(`${layers[index]}.weight`);
      return this.tape.record(
        output,
        [input, (gradient) => graph.op('Gemm', [gradient, weight])],
        [weight, (gradient) => graph.op('Gemm', [gradient, input], { transA: 1 })],
        ...this.biasOf(layers[index]!).map((bias) => [bias, (gradient: Value) => this.#columnSums(gradient)] as const),
      );
    });
  }

  override normalise(input: Value, layer: string): Value {
    const { minus, times } = this.#math;
    const scale = this.parameter(`${layer}.weight`);
    const shift = this.parameter(`${layer}.bias`);
    const [output, mean, inverseSpread] = this.graph.ops('LayerNormalization', [input, scale, shift], 3, {
      epsilon: this.checkpoint.config.layer_norm_eps,
    }) as [Value, Value, Value];
    const standardised = times(minus(input, mean), inverseSpread);
    return this.tape.record(
      output,
      [input, (gradient) => throughStandardising(this.graph, times(gradient, scale), standardised, inverseSpread)],
      [scale, (gradient) => this.#columnSums(times(gradient, standardised))],
      [shift, (gradient) => this.#columnSums(gradient)],
    );
  }

  override activate(input: Value, activation: Activation): Value {
    const output = super.activate(input, activation);
    const slope = slopeOf(this.graph, activation, input, output);
    return this.tape.record(output, [input, (gradient) => this.#math.times(gradient, slope)]);
  }

  override dropout(input: Value, rate: number): Value {
    return rate === 0 ? input : this.multiply(input, this.masks.like(input, rate));
  }

  override softmax(input: Value, dropoutRate: number): Value {
    const { minus, times } = this.#math;
    const shares = super.softmax(input, dropoutRate);
    const output = dropoutRate === 0 ? shares : times(shares, this.masks.like(shares, dropoutRate));
    // Written in terms of the output, the derivative needs no mask, and that is the largest thing not to keep.
    const backward = (gradient: Value): Value => {
      const weighted = times(gradient, output);
      return minus(weighted, times(shares, this.graph.op('ReduceSum', [weighted, this.graph.ints(-1)])));
    };
    return this.tape.record(output, [input, backward]);
  }

  override add(left: Value, right: Value): Value {
    return this.tape.record(super.add(left, right), [left, (gradient) => gradient], [right, (gradient) => gradient]);
  }

  override multiply(input: Value, fixed: Value): Value {
    return this.tape.record(super.multiply(input, fixed), [input, (gradient) => this.#math.times(gradient, fixed)]);
  }

  override product(left: Value, right: Value, transposed?: 'right'): Value {
    const plain = this.#plain;
    return this.tape.record(
      super.product(left, right, transposed),
      [left, (gradient) => plain.product(gradient, right, transposed ? undefined : 'right')],
      [
        right,
        (gradient) => (transposed ? plain.product(gradient, left, 'left') : plain.product(left, gradient, 'left')),
      ],
    );
  }

  override lookUp(table: Value, indices: Value): Value {
    const backward = (gradient: Value): Value => summedByRow(this.graph, gradient, indices, this.lengthOf(table, 0));
    return this.tape.record(super.lookUp(table, indices), [table, backward]);
  }

  override rearrange(input: Value, indices: Value, inverse: Value): Value {
    // An index of -1 picks the last row, which is the added row of zeros.
    const backward = (gradient: Value): Value => this.#plain.lookUp(this.#plain.pad(gradient, 0, 0, 1), inverse);
    return this.tape.record(super.rearrange(input, indices, inverse), [input, backward]);
  }

  override reshape(input: Value, shape: Value): Value {
    const before = this.graph.op('Shape', [input]);
    const output = super.reshape(input, this.#after(before, shape));
    return this.tape.record(output, [input, (gradient) => this.#plain.reshape(gradient, before)]);
  }

  override transpose(input: Value, order: readonly number[]): Value {
    const inverse = order.map((_, axis) => order.indexOf(axis));
    const backward = (gradient: Value): Value => this.#plain.transpose(gradient, inverse);
    return this.tape.record(super.transpose(input, order), [input, backward]);
  }

  override repeat(input: Value, axis: number, count: Value): Value {
    const backward = (gradient: Value): Value => this.graph.op('ReduceSum', [gradient, this.graph.ints(axis)]);
    return this.tape.record(super.repeat(input, axis, count), [input, backward]);
  }

  override slice(input: Value, axis: number, start: Value, end: Value): Value {
    const cutAfter = this.#math.minus(this.lengthOf(input, axis), end);
    const output = super.slice(input, axis, start, this.#after(cutAfter, end));
    return this.tape.record(output, [input, (gradient) => this.#plain.pad(gradient, axis, start, cutAfter)]);
  }

  override pad(input: Value, axis: number, before: Value | number, after: Value | number): Value {
    const start = this.shape(before);
    const end = this.#math.plus(start, this.lengthOf(input, axis));
    const backward = (gradient: Value): Value => this.#plain.slice(gradient, axis, start, end);
    return this.tape.record(super.pad(input, axis, before, after), [input, backward]);
  }

  #columnSums(matrix: Value): Value {
    return this.graph.op('ReduceSum', [matrix, this.graph.ints(0)], { keepdims: 0 });
  }

  /**
   * `lengths`, made to depend on `measured`. The runtime works out a value only when something needs it, and would
   * otherwise keep a whole tensor until the backward pass just to read its shape.
   */
  #after(measured: Value, lengths: Value): Value {
    return this.shape(lengths, this.#plain.slice(measured, 0, this.graph.ints(0), this.graph.ints(0)));
  }
}
