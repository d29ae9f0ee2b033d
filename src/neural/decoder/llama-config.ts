import { z } from 'zod';
import { type ModelFiles, readModelJson } from '../hub.js';
import type { HeadShape } from './attention.js';

const LONGEST_CONTEXT = 8192;

const size = z.int().positive();
const theta = z.number().positive().optional();

/** Older checkpoints say `type` for `rope_type`. */
const ropeSchema = z
  .looseObject({})
  .transform((rope): unknown => ({ rope_type: rope.type ?? 'default', ...rope }))
  .pipe(
    z.discriminatedUnion('rope_type', [
      z.object({ rope_type: z.literal('default'), rope_theta: theta }),
      z.object({ rope_type: z.literal('linear'), rope_theta: theta, factor: z.number() }),
      z.object({
        rope_type: z.literal('llama3'),
        rope_theta: theta,
        factor: z.number(),
        low_freq_factor: z.number(),
        high_freq_factor: z.number(),
        original_max_position_embeddings: size,
      }),
    ]),
  );

const configSchema = z.object({
  hidden_size: size,
  num_hidden_layers: size,
  num_attention_heads: size,
  num_key_value_heads: size.nullish(),
  head_dim: size.nullish(),
  max_position_embeddings: size,
  sliding_window: size.nullish(),
  use_sliding_window: z.boolean().default(true),
  hidden_act: z.literal('silu').default('silu'),
  rms_norm_eps: z.number().default(1e-6),
  rope_theta: theta,
  rope_scaling: ropeSchema.nullish(),
  rope_parameters: ropeSchema.nullish(),
  tie_word_embeddings: z.boolean().default(false),
  quantization_config: z.null('Use the original checkpoint, not a quantised copy').optional(),
});

export interface LlamaConfig extends HeadShape {
  readonly layers: number;
  readonly hiddenSize: number;
  readonly epsilon: number;
  readonly tied: boolean;
  readonly contextTokens: number;
  /** Radians a position, for each pair of a head's numbers. */
  readonly frequencies: readonly number[];
}

export function readLlamaConfig(model: ModelFiles): LlamaConfig {
  const config = readModelJson(model, 'config.json', configSchema);
  const heads = config.num_key_value_heads ?? config.num_attention_heads;
  const headSize = config.head_dim ?? config.hidden_size / config.num_attention_heads;
  const rope = config.rope_parameters ?? config.rope_scaling ?? { rope_type: 'default' };
  const base = rope.rope_theta ?? config.rope_theta ?? 10_000;
  // Within its window, sliding attention is plain attention.
  const window = (config.use_sliding_window && config.sliding_window) || Infinity;
  return {
    heads,
    headSize,
    group: config.num_attention_heads / heads,
    hiddenSize: config.hidden_size,
    layers: config.num_hidden_layers,
    epsilon: config.rms_norm_eps,
    tied: config.tie_word_embeddings,
    contextTokens: Math.min(config.max_position_embeddings, window, LONGEST_CONTEXT),
    frequencies: Array.from({ length: headSize / 2 }, (_, pair) => stretched(base ** ((-2 * pair) / headSize), rope)),
  };
}

function stretched(frequency: number, rope: z.output<typeof ropeSchema>): number {
  if (rope.rope_type === 'default') return frequency;
  if (rope.rope_type === 'linear') return frequency / rope.factor;
  const turns = (rope.original_max_position_embeddings * frequency) / (2 * Math.PI);
  const ramp = (turns - rope.low_freq_factor) / (rope.high_freq_factor - rope.low_freq_factor);
  const kept = Math.min(1, Math.max(0, ramp));
  return frequency * (kept + (1 - kept) / rope.factor);
}
