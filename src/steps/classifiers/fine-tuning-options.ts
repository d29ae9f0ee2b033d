import { z } from 'zod';
import { DEVICES } from '../../neural/encoder/device.js';

export const deviceOption = {
  device: z.enum(DEVICES).optional().describe('transformer: run on the CPU (the default) or, through WebGPU, a GPU'),
};

export const fineTuningOptions = {
  epochs: z
    .int()
    .min(1)
    .max(1000)
    .optional()
    .describe('transformer: passes over the data (default: 2 to 10, by its size)'),
  learningRate: z
    .number()
    .positive()
    .optional()
    .describe('transformer: the peak rate (default: 5e-5 for small models, 2e-5 for others)'),
  batchSize: z.int().min(1).max(4096).optional().describe('transformer: posts in each step (default: 16)'),
  dropout: z.number().min(0).max(0.9).optional().describe("transformer: the dropout rate (default: the model's own)"),
  window: z
    .int()
    .min(8)
    .max(512)
    .optional()
    .describe('transformer: tokens in each chunk of a long post (default: 512)'),
  patience: z
    .int()
    .min(1)
    .optional()
    .describe('transformer: stop after this many validation checks without a gain (default: 3)'),
  ...deviceOption,
};
