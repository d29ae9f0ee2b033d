import type { InferenceSession } from 'onnxruntime-node';

export const TOKENS_ON_GPU = 8192;

export async function gpuOptions(): Promise<InferenceSession.SessionOptions> {
  return { executionProviders: ['webgpu'] };
}
