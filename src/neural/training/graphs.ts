import type { Checkpoint } from '../encoder/checkpoint.js';
import { FedOperations } from '../encoder/operations.js';
import { Graph } from '../graph.js';
import { arithmetic } from './derivatives.js';
import { DifferentiatedOperations } from './differentiated.js';
import { packedLogits } from './packing.js';

export const gradientName = (parameter: string): string => `gradient of ${parameter}`;
export const carriedName = (parameter: string): string => `carried ${parameter}`;

/** From a pass and the weights to `logits`, with no dropout. */
export function scoringGraph(checkpoint: Checkpoint): FedOperations {
  const operations = new FedOperations(new Graph(), checkpoint);
  operations.graph.output('logits', packedLogits(operations));
  return operations;
}

/**
 * From a pass, the weights and `targets` (each sequence's weight, at its label) to `logits`, and to each parameter's
 * gradient of the cross-entropy, added to the one carried from earlier passes. `squaredNorm` is that of those sums.
 */
export function gradientGraph(checkpoint: Checkpoint): DifferentiatedOperations {
  const graph = new Graph();
  const { plus, minus, times } = arithmetic(graph);
  const operations = new DifferentiatedOperations(graph, checkpoint);
  const logits = packedLogits(operations);
  graph.output('logits', logits);
  const targets = graph.input('targets', 'float32', ['sequences', 'labels']);
  const weights = graph.op('ReduceSum', [targets, graph.ints(1)]);
  const gradients = operations.tape.gradients(logits, minus(times(graph.op('Softmax', [logits]), weights), targets));

  // The runtime starts from the last term, so this order finishes with each layer before it moves to the one below.
  const squares = [...operations.parameters.keys()].map((name) => {
    graph.output(gradientName(name), plus(gradients.get(name)!, graph.input(carriedName(name), 'float32')));
    const byRow = graph.op('ReduceSumSquare', [gradientName(name), graph.ints(-1)]);
    return graph.op('ReduceSum', [byRow], { keepdims: 0 });
  });
  graph.output('squaredNorm', plus(...squares.toReversed()));
  return operations;
}
