import type { Activation } from '../encoder/families.js';
import { ELEMENT, type Graph, type Value } from '../graph.js';

const GELU_CUBIC = 0.044715;

/** Element-wise arithmetic in which a number stands for a constant. */
export function arithmetic(graph: Graph): Record<'plus' | 'minus' | 'times', (...terms: (Value | number)[]) => Value> {
  const folded =
    (type: string) =>
    (...terms: (Value | number)[]): Value =>
      terms
        .map((term) => (typeof term === 'number' ? graph.scalar(term) : term))
        .reduce((left, right) => graph.op(type, [left, right]));
  return { plus: folded('Add'), minus: folded('Sub'), times: folded('Mul') };
}

/** The slope of an activation at each of its inputs. */
export function slopeOf(graph: Graph, activation: Activation, input: Value, output: Value): Value {
  const { plus, minus, times } = arithmetic(graph);
  if (activation === 'tanh') return minus(1, times(output, output));
  if (activation === 'relu') {
    return graph.op('Cast', [graph.op('Greater', [output, graph.scalar(0)])], { to: ELEMENT.float32 });
  }
  if (activation === 'gelu') {
    // Φ(x) + x φ(x)
    const scaled = times(input, Math.SQRT1_2);
    const bell = graph.op('Exp', [minus(Math.log(2 / Math.sqrt(Math.PI)), times(scaled, scaled))]);
    return times(plus(times(bell, scaled), graph.op('Erf', [scaled]), 1), 0.5);
  }
  // The tanh form of GELU is x σ(u), where u = c (x + 0.044715 x³).
  const stretch = 2 * Math.sqrt(2 / Math.PI);
  const cubicPart = times(input, input, stretch * GELU_CUBIC);
  const gate = graph.op('Sigmoid', [times(plus(cubicPart, stretch), input)]);
  return plus(times(plus(times(cubicPart, 3), stretch), minus(1, gate), output), gate);
}

/** The gradient of a layer norm's input, from that of its standardised values. */
export function throughStandardising(graph: Graph, gradient: Value, standardised: Value, inverseSpread: Value): Value {
  const { minus, times } = arithmetic(graph);
  const rowMeans = (matrix: Value): Value => graph.op('ReduceMean', [matrix, graph.ints(-1)]);
  const alongValues = times(standardised, rowMeans(times(gradient, standardised)));
  return times(minus(gradient, rowMeans(gradient), alongValues), inverseSpread);
}

/** The gradient of a table. A product adds up repeated rows in a fixed order, which a parallel scatter does not. */
export function summedByRow(graph: Graph, gradient: Value, indices: Value, rowCount: Value): Value {
  const whole = (number: number): Value => graph.literal('int32', [], Int32Array.of(number));
  const float = (value: Value): Value => graph.op('Cast', [value], { to: ELEMENT.float32 });
  const end = graph.op('Cast', [graph.op('Squeeze', [rowCount])], { to: ELEMENT.int32 });
  const rows = graph.op('Unsqueeze', [graph.op('Range', [whole(0), end, whole(1)]), graph.ints(1)]);
  return graph.op('MatMul', [float(graph.op('Equal', [rows, indices])), gradient]);
}
