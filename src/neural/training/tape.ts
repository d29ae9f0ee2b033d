import type { Graph, Value } from '../graph.js';

/** For each input of an operation, its share of the gradient, from the gradient of the output. */
export type Derivatives = readonly (readonly [input: Value, share: (gradient: Value) => Value])[];

/** Reverse-mode differentiation: records operations, then adds their derivatives to the graph, last first. */
export class Tape {
  readonly #graph: Graph;
  readonly #steps: { output: Value; derivatives: Derivatives }[] = [];
  readonly #learned = new Set<Value>();

  constructor(graph: Graph) {
    this.#graph = graph;
  }

  /** Marks a parameter. Values that depend on none are fixed, and get no gradient. */
  watch(parameter: Value): Value {
    this.#learned.add(parameter);
    return parameter;
  }

  record(output: Value, ...derivatives: Derivatives): Value {
    this.#steps.push({ output, derivatives: derivatives.filter(([input]) => this.#learned.has(input)) });
    return this.watch(output);
  }

  /** The gradient of every value that `result` depends on, given its own. */
  gradients(result: Value, resultGradient: Value): Map<Value, Value> {
    const gradients = new Map([[result, resultGradient]]);
    for (const { output, derivatives } of this.#steps.toReversed()) {
      for (const [input, shareOf] of derivatives) {
        const share = shareOf(gradients.get(output)!);
        const earlier = gradients.get(input);
        gradients.set(input, earlier ? this.#graph.op('Add', [earlier, share]) : share);
      }
    }
    return gradients;
  }
}
