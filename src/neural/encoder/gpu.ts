import { type InferenceSession, Tensor } from 'onnxruntime-node';
import { Failure } from '../../base/errors.js';
import { Graph } from '../graph.js';
import { openSessionInMemory } from '../session.js';

export const TOKENS_ON_GPU = 8192;

const OPTIONS: InferenceSession.SessionOptions = {
  executionProviders: ['webgpu'],
  // The fused operators of the higher levels are slower on the GPU than the plain ones.
  graphOptimizationLevel: 'basic',
  intraOpNumThreads: 1,
};
const REMEDY = 'Install the driver of your GPU (on Linux, with Vulkan), or leave out --device gpu.';
const PROBE_SIDE = 768;
const PROBE_TRIES = 4;
/** A GPU costs the processor a millisecond or two for the probe's product, and a software renderer hundreds. */
const MOST_PROCESSOR_MS = 25;

let checked: Promise<void> | undefined;

/** Session options for the GPU. It fails if there is none. */
export async function gpuOptions(): Promise<InferenceSession.SessionOptions> {
  checked ??= requireGpu();
  await checked;
  return OPTIONS;
}

/** The runtime does not say which adapter it took, so a software one is known by the processor time that it uses. */
async function requireGpu(): Promise<void> {
  const graph = new Graph();
  const square = graph.input('square', 'float32', [PROBE_SIDE, PROBE_SIDE]);
  graph.output('total', graph.op('ReduceSum', [graph.op('MatMul', [square, square]), graph.ints(1)]));
  const session = await openSessionInMemory(graph, OPTIONS).catch((cause) => {
    throw new Failure(`WebGPU found no GPU. ${REMEDY}`, { cause });
  });
  const feeds = { square: new Tensor(new Float32Array(PROBE_SIDE ** 2), [PROBE_SIDE, PROBE_SIDE]) };
  for (let tries = 0; tries < PROBE_TRIES; tries++) {
    const before = process.cpuUsage();
    await session.run(feeds);
    const { user, system } = process.cpuUsage(before);
    if ((user + system) / 1000 < MOST_PROCESSOR_MS) return session.release();
  }
  throw new Failure(`WebGPU found only a software renderer, which is far slower than the CPU itself. ${REMEDY}`);
}
