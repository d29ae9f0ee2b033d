import proto, { type onnx as Onnx } from 'onnx-proto';
import { bytesOf, sizeOf, type Weight } from './safetensors.js';

const { onnx } = proto;

/** The name of a tensor in a graph. */
export type Value = string;

/** ONNX's codes, as `Cast` takes them. */
export const ELEMENT = { float32: 1, uint8: 2, int8: 3, int32: 6, int64: 7, bool: 9 } as const;
export type Element = keyof typeof ELEMENT;

const ELEMENT_BYTES = { float32: 4, uint8: 1, int8: 1, int32: 4, int64: 8, bool: 1 } satisfies Record<Element, number>;
const FLOAT_ATTRIBUTES = new Set(['alpha', 'beta', 'epsilon', 'scale', 'value_float']);
const RUNTIME_DOMAIN = 'com.microsoft';
const PAGE_BYTES = 4096;

export type Attributes = Readonly<Record<string, number | string | readonly number[]>>;

/** A large constant, whose numbers are worked out only when the graph is written. */
export interface StoredTensor {
  readonly name: string;
  readonly element: Element;
  readonly shape: readonly number[];
  read(): ArrayBufferView;
}

/** Builds an ONNX graph at opset 21. It reads no weights, so building one takes milliseconds. */
export class Graph {
  readonly #nodes: Onnx.INodeProto[] = [];
  readonly #inputs: Onnx.IValueInfoProto[] = [];
  readonly #outputs: Onnx.IValueInfoProto[] = [];
  readonly #literals = new Map<Value, Onnx.ITensorProto>();
  readonly #stored = new Map<Value, StoredTensor>();

  /** A string in `shape` names a length that may change from run to run. Without `shape`, any will do. */
  input(name: string, element: Element, shape?: readonly (number | string)[]): Value {
    this.#inputs.push(declaration(name, element, shape));
    return name;
  }

  output(name: string, value: Value, element: Element = 'float32', shape?: readonly (number | string)[]): void {
    this.#nodes.push({ opType: 'Identity', input: [value], output: [name] });
    this.#outputs.push(declaration(name, element, shape));
  }

  /** Adds an operator. Name one of ONNX Runtime's own in full, as `com.microsoft.Gelu`; `''` skips an input. */
  op(type: string, inputs: readonly Value[], attributes: Attributes = {}): Value {
    return this.ops(type, inputs, 1, attributes)[0]!;
  }

  /** Adds an operator with several outputs. */
  ops(type: string, inputs: readonly Value[], outputCount: number, attributes: Attributes = {}): Value[] {
    const output = Array.from({ length: outputCount }, (_, index) => `t${this.#nodes.length}_${index}`);
    this.#nodes.push({
      opType: type.split('.').at(-1)!,
      domain: type.startsWith(RUNTIME_DOMAIN) ? RUNTIME_DOMAIN : '',
      input: [...inputs],
      output,
      attribute: Object.entries(attributes).map(([name, value]) => attribute(name, value)),
    });
    return output;
  }

  /** A float32 scalar. */
  scalar(value: number): Value {
    return this.literal('float32', [], Float32Array.of(value));
  }

  /** An int64 vector, as shapes and axes are given. */
  ints(...values: readonly number[]): Value {
    return this.literal('int64', [values.length], BigInt64Array.from(values, BigInt));
  }

  /** A small constant, kept in the graph itself. */
  literal(element: Element, shape: readonly number[], data: ArrayBufferView): Value {
    const name = `c${this.#literals.size}`;
    this.#literals.set(name, { name, dataType: ELEMENT[element], dims: [...shape], rawData: bytesOf(data) });
    return name;
  }

  weight(weight: Weight): Value {
    return this.store({ name: weight.name, element: 'float32', shape: weight.shape, read: () => weight.read() });
  }

  /** Tensors with one name are stored once. */
  store(tensor: StoredTensor): Value {
    if (!this.#stored.has(tensor.name)) this.#stored.set(tensor.name, tensor);
    return tensor.name;
  }

  /** Where each stored tensor lies in the data file. Each starts a page, so that the runtime can map it. */
  layout(): { tensor: StoredTensor; offset: number; length: number }[] {
    let end = 0;
    return [...this.#stored.values()].map((tensor) => {
      const offset = Math.ceil(end / PAGE_BYTES) * PAGE_BYTES;
      const length = sizeOf(tensor.shape) * ELEMENT_BYTES[tensor.element];
      end = offset + length;
      return { tensor, offset, length };
    });
  }

  /** The model file. Stored tensors go inside it, unless a `dataFile` beside it will hold them. */
  encode(dataFile?: string): Uint8Array {
    const stored = this.layout().map(({ tensor, offset, length }): Onnx.ITensorProto => {
      const head = { name: tensor.name, dataType: ELEMENT[tensor.element], dims: [...tensor.shape] };
      if (!dataFile) return { ...head, rawData: bytesOf(tensor.read()) };
      const place = Object.entries({ location: dataFile, offset, length });
      const externalData = place.map(([key, value]) => ({ key, value: String(value) }));
      return { ...head, dataLocation: onnx.TensorProto.DataLocation.EXTERNAL, externalData };
    });
    const initializer = [...this.#literals.values(), ...stored];
    return onnx.ModelProto.encode({
      irVersion: 10,
      opsetImport: [
        { domain: '', version: 21 },
        { domain: RUNTIME_DOMAIN, version: 1 },
      ],
      graph: { name: 'model', node: this.#nodes, initializer, input: this.#inputs, output: this.#outputs },
    }).finish();
  }
}

function declaration(name: string, element: Element, shape?: readonly (number | string)[]): Onnx.IValueInfoProto {
  const dim = shape?.map((length) => (typeof length === 'string' ? { dimParam: length } : { dimValue: length }));
  return { name, type: { tensorType: { elemType: ELEMENT[element], shape: dim && { dim } } } };
}

function attribute(name: string, value: Attributes[string]): Onnx.IAttributeProto {
  const { FLOAT, INT, INTS, STRING } = onnx.AttributeProto.AttributeType;
  if (typeof value === 'string') return { name, type: STRING, s: Buffer.from(value) };
  if (typeof value !== 'number') return { name, type: INTS, ints: [...value] };
  return FLOAT_ATTRIBUTES.has(name) ? { name, type: FLOAT, f: value } : { name, type: INT, i: value };
}
