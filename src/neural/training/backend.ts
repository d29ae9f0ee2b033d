import type { InferenceSession, Tensor } from 'onnxruntime-node';
import type { Device } from '../encoder/device.js';
import { gpuOptions } from '../encoder/gpu.js';
import { Graph } from '../graph.js';
import { openSessionInMemory } from '../session.js';
import { type AdamW, adamWOnCpu, adamWOnGpu } from './adamw.js';

/** What differs between training on the CPU and on the GPU. */
export interface Backend {
  readonly slotsPerPass: number;
  readonly adamW: AdamW;
  /** `resident` names the outputs that stay on the device. */
  sessionOptions(resident: readonly string[]): InferenceSession.SessionOptions;
  download(tensor: Tensor): Promise<Float32Array>;
}

export async function openBackend(device: Device, slotsPerPass: number): Promise<Backend> {
  if (device === 'cpu') {
    return {
      slotsPerPass,
      adamW: await adamWOnCpu(),
      // Memory patterns are planned for one shape, and no two passes have the same.
      sessionOptions: () => ({ enableMemPattern: false }),
      download: async ({ data }) => data as Float32Array,
    };
  }
  const options = await gpuOptions();
  const graph = new Graph();
  graph.output('copy', graph.op('Mul', [graph.input('tensor', 'float32'), graph.scalar(1)]));
  const copier = await openSessionInMemory(graph, { ...options, graphOptimizationLevel: 'disabled' });
  return {
    slotsPerPass,
    adamW: await adamWOnGpu(options),
    sessionOptions: (resident) => ({
      ...options,
      preferredOutputLocation: Object.fromEntries(resident.map((name) => [name, 'gpu-buffer'])),
    }),
    download: async (tensor) => (await copier.run({ tensor })).copy!.data as Float32Array,
  };
}
