import { z } from 'zod';
import { ADDRESS_RULE, isPlainAddress } from '../../providers/addresses.js';
import { DEFAULT_MODEL } from '../../providers/model-name.js';
import { toggle, volatile } from '../core/options.js';

export const serverOptions = {
  baseUrl: z.array(z.string().refine(isPlainAddress, ADDRESS_RULE)).optional().meta({
    description: "the server's address; give several to spread the work over them",
    placeholder: 'URL',
    volatile: true,
  }),
};

/** The flags of every step that calls a language model. Pass the parsed options to `openModel`. */
export const modelOptions = {
  model: z
    .string()
    .default(DEFAULT_MODEL)
    .meta({ role: 'model', description: 'local:REPOSITORY, local:FOLDER, ollama:MODEL or openai:MODEL' }),
  ...serverOptions,
  temperature: z.number().min(0).max(2).optional().describe("sampling temperature (default: the prompt's or model's)"),
  maxTokens: volatile(z.int().min(1).max(1e6).optional().describe('longest reply, reasoning included')),
  concurrency: volatile(
    z
      .int()
      .min(1)
      .max(4096)
      .optional()
      .describe('requests at once on each server (default: local 16, ollama 1, openai 8)'),
  ),
  timeout: volatile(
    z.number().positive().optional().describe("seconds to wait for a reply (default: ten times the server's slowest)"),
  ),
  maxCost: z.number().min(0).optional().meta({
    description: 'most US dollars that the run may spend, over all its starts',
    placeholder: 'USD',
    volatile: true,
  }),
  price: z.array(z.number().min(0)).length(2, 'give two prices, as in 0.15,0.60').optional().meta({
    description: 'US dollars for a million tokens, for a model whose price is not known',
    placeholder: 'IN,OUT',
    volatile: true,
  }),
  batch: volatile(toggle("use OpenAI's Batch API: half the price, and up to a day")),
  allowRemote: z.array(z.string()).default([]).meta({
    description: "let this dataset's real text go to a model on another machine",
    role: 'dataset',
    volatile: true,
  }),
  dryRun: volatile(toggle('show the prompts and estimate cost and time, without calling the model')),
};

export type ModelOptions = z.output<z.ZodObject<typeof modelOptions>>;
