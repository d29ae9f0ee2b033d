import { Tensor } from 'onnxruntime-node';
import { Graph, type Value } from '../graph.js';
import type { Checkpoint } from './checkpoint.js';
import type { Chunker } from './chunks.js';
import { eightBitOperations, SAMPLE_TEXT } from './eight-bit.js';
import { gridLayout, type Layout } from './layout.js';
import { Operations } from './operations.js';

export type Arithmetic = 'int8' | 'float32';

/** A graph from `ids`, a sequence a row, to `rows`. `otherInputs` is a sample of whatever else it takes. */
export async function inferenceGraph(
  checkpoint: Checkpoint,
  chunker: Chunker,
  arithmetic: Arithmetic,
  rowsOf: (operations: Operations, layout: Layout) => Value,
  otherInputs: Readonly<Record<string, Tensor>> = {},
): Promise<Graph> {
  const build = (operations: Operations): Graph => {
    const layout = gridLayout(operations, operations.graph.input('ids', 'int32', ['rows', 'length']));
    operations.graph.output('rows', rowsOf(operations, layout));
    return operations.graph;
  };
  if (arithmetic === 'float32') return build(new Operations(new Graph(), checkpoint));
  const sample = chunker.chunks(SAMPLE_TEXT)[0]!;
  return build(
    await eightBitOperations(checkpoint, build, { ids: new Tensor(sample, [1, sample.length]), ...otherInputs }),
  );
}
