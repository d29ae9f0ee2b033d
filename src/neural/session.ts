import { mkdir, open, rm, writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { digest } from '../base/digest.js';
import { cachePath } from '../base/paths.js';
import { breathe, type Work } from '../base/work.js';
import { exclusively, isSealed, keepFresh, seal } from './cache-files.js';
import { Graph } from './graph.js';
import type { ModelFiles } from './hub.js';
import { megabytes } from './hub-client.js';
import { bytesOf } from './safetensors.js';

const DATA_FILE = 'weights.bin';

type Options = InferenceSession.SessionOptions;

let overflows: Promise<boolean> | undefined;

/** Opens a graph over a pretrained model. Its converted weights are cached, and made again if they are damaged. */
export async function openSession(
  graph: Graph,
  model: ModelFiles,
  work: Work,
  options: Options = {},
): Promise<InferenceSession> {
  const layout = graph.layout().map(({ tensor, offset }) => [tensor.name, tensor.element, tensor.shape, offset]);
  const folder = cachePath('graphs', digest([model.revision, layout]));
  const bytes = graph.encode(DATA_FILE);
  // Graphs over the same stored tensors share one data file.
  const graphPath = join(folder, `${digest(Buffer.from(bytes).toString('latin1'))}.onnx`);
  const dataPath = join(folder, DATA_FILE);
  if (!isSealed(graphPath) || !isSealed(dataPath)) {
    await exclusively(folder, work, async () => {
      await rewriteUnlessSealed(dataPath, () => writeData(graph, dataPath, `Preparing ${model.name}`, work));
      await rewriteUnlessSealed(graphPath, () => writeFile(graphPath, bytes));
    });
  }
  keepFresh(folder);
  return InferenceSession.create(graphPath, await withDefaults(options));
}

/** Opens a graph of under 2 GB and writes nothing: for weights that were trained on posts, or that are inputs. */
export async function openSessionInMemory(graph: Graph, options: Options = {}): Promise<InferenceSession> {
  return InferenceSession.create(graph.encode(), await withDefaults(options));
}

async function withDefaults(options: Options): Promise<Options> {
  overflows ??= eightBitProductsOverflow();
  return {
    // Left alone, the runtime counts the host's cores and ignores a container's share of them.
    intraOpNumThreads: Math.min(availableParallelism(), 16),
    logSeverityLevel: 4,
    // Threads spin only during a run. The 8-bit products that cannot overflow are half as fast.
    extra: { session: { force_spinning_stop: '1', x64quantprecision: (await overflows) ? '1' : '0' } },
    ...options,
  };
}

/** On x86 processors without VNNI, the fast product of unsigned and signed bytes saturates at 16 bits. */
async function eightBitProductsOverflow(): Promise<boolean> {
  const SIDE = 16;
  const graph = new Graph();
  const largestSigned = graph.literal('int8', [SIDE, SIDE], new Int8Array(SIDE * SIDE).fill(127));
  graph.output(
    'sums',
    graph.op('MatMulInteger', [graph.input('bytes', 'uint8', [SIDE, SIDE]), largestSigned]),
    'int32',
  );
  const session = await InferenceSession.create(graph.encode(), { intraOpNumThreads: 1, logSeverityLevel: 4 });
  const { sums } = await session.run({ bytes: new Tensor(new Uint8Array(SIDE * SIDE).fill(255), [SIDE, SIDE]) });
  await session.release();
  return sums!.data[0] !== SIDE * 255 * 127;
}

/** A file counts only once it is sealed, so a crash in the middle leaves nothing that would be used. */
async function rewriteUnlessSealed(path: string, write: () => Promise<void>): Promise<void> {
  if (isSealed(path)) return;
  await mkdir(dirname(path), { recursive: true });
  // Another process may have the old file mapped, so it is unlinked and not overwritten.
  await rm(path, { force: true });
  try {
    await write();
  } catch (error) {
    await rm(path, { force: true });
    throw error;
  }
  seal(path);
}

async function writeData(graph: Graph, path: string, task: string, work: Work): Promise<void> {
  const layout = graph.layout();
  const total = megabytes(layout.reduce((_, { offset, length }) => offset + length, 0));
  const file = await open(path, 'w');
  try {
    let end = 0;
    for (const { tensor, offset, length } of layout) {
      await breathe(work);
      await file.appendFile(new Uint8Array(offset - end));
      await file.appendFile(bytesOf(tensor.read()));
      end = offset + length;
      if (total > 0) work.emit({ type: 'progress', task, done: megabytes(end), total, unit: 'MB' });
    }
    await file.sync();
  } finally {
    await file.close();
  }
}
