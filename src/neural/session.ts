import { mkdir, open, rm, writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { InferenceSession } from 'onnxruntime-node';
import { digest } from '../base/digest.js';
import { cachePath } from '../base/paths.js';
import { breathe, type Work } from '../base/work.js';
import { exclusively, isSealed, keepFresh, seal } from './cache-files.js';
import type { Graph } from './graph.js';
import type { ModelFiles } from './hub.js';
import { megabytes } from './hub-client.js';
import { bytesOf } from './safetensors.js';

const DATA_FILE = 'weights.bin';

type Options = InferenceSession.SessionOptions;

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
  return InferenceSession.create(graphPath, withDefaults(options));
}

/** Opens a graph of under 2 GB and writes nothing: for weights that were trained on posts, or that are inputs. */
export async function openSessionInMemory(graph: Graph, options: Options = {}): Promise<InferenceSession> {
  return InferenceSession.create(graph.encode(), withDefaults(options));
}

function withDefaults(options: Options): Options {
  return {
    // Left alone, the runtime counts the host's cores and ignores a container's share of them.
    intraOpNumThreads: Math.min(availableParallelism(), 16),
    logSeverityLevel: 4,
    // Threads spin only during a run.
    extra: { session: { force_spinning_stop: '1' } },
    ...options,
  };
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
