import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Work } from '../../base/work.js';
import { ELEMENT, Graph, type Value } from '../graph.js';
import type { ModelFiles } from '../hub.js';
import { type Checkpoint, readCheckpoint } from './checkpoint.js';
import { gridLogits } from './heads.js';
import { gridLayout } from './layout.js';
import { Operations } from './operations.js';

const LARGEST_ONNX_BYTES = 2e9;

/** A classifier in standard operators and floats, with the inputs and output that other programs expect. */
export function portableGraph(checkpoint: Checkpoint): Graph {
  const graph = new Graph();
  const operations = new Operations(graph, checkpoint);
  const input = (name: string): Value =>
    graph.op('Cast', [graph.input(name, 'int64', ['batch', 'length'])], { to: ELEMENT.int32 });
  const logits = gridLogits(operations, gridLayout(operations, input('input_ids'), input('attention_mask')));
  graph.output('logits', logits, 'float32', ['batch', 'labels']);
  return graph;
}

export function fitsOneFile(graph: Graph): boolean {
  return graph.layout().at(-1)!.offset <= LARGEST_ONNX_BYTES;
}

/** Adds model.onnx to a classifier's folder. */
export async function writeOnnx(model: ModelFiles, work: Work): Promise<void> {
  const graph = portableGraph(readCheckpoint(model));
  if (!fitsOneFile(graph)) {
    work.emit({
      type: 'note',
      message: 'There is no model.onnx: the model is over the 2 GB that one ONNX file holds.',
    });
  } else {
    await writeFile(join(model.folder, 'model.onnx'), graph.encode());
  }
}
