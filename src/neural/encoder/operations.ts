import type { Graph, Value } from '../graph.js';
import { sizeOf, type Weight } from '../safetensors.js';
import type { Checkpoint } from './checkpoint.js';
import type { Activation } from './families.js';

/**
 * Everything that an encoder is written in. Training overrides each method to record its derivative, so the
 * encoder must do its arithmetic through these and not through the graph.
 */
export class Operations {
  constructor(
    readonly graph: Graph,
    readonly checkpoint: Checkpoint,
  ) {}

  has(layer: string): boolean {
    return this.checkpoint.weights.has(`${layer}.weight`);
  }

  parameter(name: string): Value {
    return this.graph.weight(this.weight(name));
  }

  /** A convolution's kernel is read as a matrix. */
  weight(name: string): Weight {
    const weight = this.checkpoint.weights.need(name);
    const [rows, ...rest] = weight.shape;
    return rest.length > 1 ? { ...weight, shape: [rows!, sizeOf(rest)] } : weight;
  }

  /** [rows, inputs] to [rows, outputs]. */
  linear(input: Value, layer: string): Value {
    return this.linears(input, [layer])[0]!;
  }

  /** Several layers over one input. */
  linears(input: Value, layers: readonly string[]): Value[] {
    return layers.map((layer) =>
      this.graph.op('Gemm', [input, this.parameter(`${layer}.weight`), ...this.biasOf(layer)], { transB: 1 }),
    );
  }

  protected biasOf(layer: string): Value[] {
    return this.checkpoint.weights.has(`${layer}.bias`) ? [this.parameter(`${layer}.bias`)] : [];
  }

  normalise(input: Value, layer: string): Value {
    const inputs = [input, this.parameter(`${layer}.weight`), this.parameter(`${layer}.bias`)];
    return this.graph.op('LayerNormalization', inputs, { epsilon: this.checkpoint.config.layer_norm_eps });
  }

  activate(input: Value, activation: Activation): Value {
    if (activation === 'relu') return this.graph.op('Relu', [input]);
    if (activation === 'tanh') return this.graph.op('Tanh', [input]);
    return this.graph.op('Gelu', [input], { approximate: activation === 'gelu' ? 'none' : 'tanh' });
  }

  /** Does nothing outside training. */
  dropout(input: Value, _rate: number): Value {
    return input;
  }

  /** Along the last axis, followed in training by dropout. */
  softmax(input: Value, _dropoutRate: number): Value {
    return this.graph.op('Softmax', [input]);
  }

  /** Of one shape, unless `right` is fixed. */
  add(left: Value, right: Value): Value {
    return this.graph.op('Add', [left, right]);
  }

  multiply(input: Value, fixed: Value): Value {
    return this.graph.op('Mul', [input, fixed]);
  }

  /** Matrix products over the last two of four axes. */
  product(left: Value, right: Value, transposed?: 'left' | 'right'): Value {
    const turn = (matrices: Value): Value => this.graph.op('Transpose', [matrices], { perm: [0, 1, 3, 2] });
    return this.graph.op('MatMul', [
      transposed === 'left' ? turn(left) : left,
      transposed === 'right' ? turn(right) : right,
    ]);
  }

  /** Rows of a matrix, by int32 index. */
  lookUp(table: Value, indices: Value): Value {
    return this.graph.op('Gather', [table, indices]);
  }

  /** A look-up that uses each row at most once. `inverse` says where each row went, or is -1. */
  rearrange(input: Value, indices: Value, _inverse: Value): Value {
    return this.graph.op('Gather', [input, indices]);
  }

  reshape(input: Value, shape: Value): Value {
    return this.graph.op('Reshape', [input, shape]);
  }

  transpose(input: Value, order: readonly number[]): Value {
    return this.graph.op('Transpose', [input], { perm: order });
  }

  /** Stretches the axis of length one, of four, to `count`. */
  repeat(input: Value, axis: number, count: Value): Value {
    return this.graph.op('Expand', [input, this.shape(...[0, 1, 2, 3].map((each) => (each === axis ? count : 1)))]);
  }

  slice(input: Value, axis: number, start: Value, end: Value): Value {
    return this.graph.op('Slice', [input, start, end, this.graph.ints(axis)]);
  }

  /** Adds zeros before and after one axis. */
  pad(input: Value, axis: number, before: Value | number, after: Value | number): Value {
    return this.graph.op('Pad', [input, this.shape(before, after), '', this.graph.ints(axis)]);
  }

  /** An int64 vector from numbers and lengths that are known only in a run. */
  shape(...lengths: readonly (Value | number)[]): Value {
    const parts = lengths.map((length) => (typeof length === 'number' ? this.graph.ints(length) : length));
    return this.graph.op('Concat', parts, { axis: 0 });
  }

  lengthOf(input: Value, axis: number): Value {
    return this.graph.op('Shape', [input], axis === -1 ? { start: -1 } : { start: axis, end: axis + 1 });
  }
}

/** Takes the weights as inputs of the graph, under their own names, so that they can change between runs. */
export class FedOperations extends Operations {
  readonly parameters = new Map<string, Weight>();

  override parameter(name: string): Value {
    if (!this.parameters.has(name)) {
      this.parameters.set(name, this.weight(name));
      this.graph.input(name, 'float32', this.weight(name).shape);
    }
    return name;
  }
}
