import { z } from 'zod';
import { type ModelFiles, readModelJson } from '../hub.js';
import { type Weight, Weights } from '../safetensors.js';
import { FAMILIES, type Family } from './families.js';

/** Attention costs the square of the length, so a model that allows more is still read in chunks of this many tokens. */
const LONGEST_WINDOW = 512;

const DISTILBERT_NAMES = {
  n_layers: 'num_hidden_layers',
  n_heads: 'num_attention_heads',
  dim: 'hidden_size',
  activation: 'hidden_act',
  dropout: 'hidden_dropout_prob',
  attention_dropout: 'attention_probs_dropout_prob',
};
const HEAD_DROPOUT_NAMES = ['seq_classif_dropout', 'classifier_dropout_prob', 'cls_dropout'];

const size = z.int().positive();
const rate = z.number().min(0).lt(1);
const activation = z.enum(['gelu', 'gelu_new', 'relu', 'tanh']);
const alternatives = z.union([z.array(z.string()), z.string().transform((text) => text.toLowerCase().split('|'))]);

const configSchema = z.preprocess(
  withCommonNames,
  z
    .object({
      model_type: z.string(),
      num_hidden_layers: size,
      num_attention_heads: size,
      hidden_size: size,
      hidden_act: activation.default('gelu'),
      layer_norm_eps: z.number().default(1e-12),
      max_position_embeddings: size.default(512),
      pad_token_id: z.int().nullish(),
      initializer_range: z.number().default(0.02),
      hidden_dropout_prob: rate.default(0.1),
      attention_probs_dropout_prob: rate.default(0.1),
      classifier_dropout: rate.nullish(),
      // DeBERTa's.
      relative_attention: z.boolean().default(false),
      position_biased_input: z.boolean().default(true),
      position_buckets: z.int().default(-1),
      max_relative_positions: z.int().default(-1),
      share_att_key: z.boolean().default(false),
      pos_att_type: alternatives.nullish().transform((kinds) => kinds ?? []),
      norm_rel_ebd: alternatives.default([]),
      conv_kernel_size: z.literal([0, 3]).default(0),
      conv_act: activation.default('tanh'),
      // Variants that would load without complaint and give wrong answers.
      conv_groups: z.literal(1).optional(),
      pooler_hidden_act: z.literal('gelu').optional(),
      position_embedding_type: z.literal('absolute').optional(),
      is_decoder: z.literal(false).optional(),
      num_hidden_groups: z.literal(1).optional(),
      inner_group_num: z.literal(1).optional(),
    })
    .refine((config) => config.hidden_size % config.num_attention_heads === 0, 'The heads do not divide the width.'),
);

export type Config = z.output<typeof configSchema>;

/** An encoder's settings and weights. */
export interface Checkpoint {
  readonly config: Config;
  readonly family: Family;
  /** Named as transformers names them in a model with a head, whatever the file calls them. */
  readonly weights: Weights;
  /** The most tokens in one sequence, the opening and closing ones included. */
  readonly window: number;
  readonly firstPosition: number;
}

export function readCheckpoint(model: ModelFiles): Checkpoint {
  const config = readModelJson(model, 'config.json', configSchema);
  const family = FAMILIES[config.model_type]!;
  const weights = Weights.of(model);
  for (const weight of [...weights.values()]) {
    const name = standardName(weight, family);
    weights.set(name, { ...weight, name });
  }
  if (family.maskedWords) {
    // The vocabulary projection is usually tied to the word table, and so left out of the file.
    const { output, bias } = family.maskedWords;
    for (const [name, source] of [
      [`${output}.weight`, wordTableName(family)],
      [`${output}.bias`, bias],
    ] as const) {
      if (!weights.has(name) && weights.has(source)) weights.set(name, weights.need(source));
    }
  }
  const firstPosition = family.positionsFollowPadding ? (config.pad_token_id ?? 1) + 1 : 0;
  const window = Math.min(LONGEST_WINDOW, config.max_position_embeddings - firstPosition);
  return { config, family, weights, window, firstPosition };
}

export function wordTableName(family: Family): string {
  return `${family.prefix}embeddings.word_embeddings.weight`;
}

/** A bare encoder's file has no prefix, and the first BERT files call a norm's weights gamma and beta. */
function standardName({ name }: Weight, family: Family): string {
  const isBare = /^(embeddings|encoder|transformer)\./.test(name) || isBarePooler(name, family);
  return (isBare ? family.prefix : '') + name.replace(/\.gamma$/, '.weight').replace(/\.beta$/, '.bias');
}

function isBarePooler(name: string, { classifier, prefix }: Family): boolean {
  return name.startsWith('pooler.') && classifier.hidden.startsWith(prefix);
}

function withCommonNames(config: unknown): unknown {
  const common: Record<string, unknown> = { ...(config as object) };
  if (common.model_type === 'distilbert') {
    for (const [own, usual] of Object.entries(DISTILBERT_NAMES)) common[usual] = common[own];
  }
  for (const name of HEAD_DROPOUT_NAMES) common.classifier_dropout ??= common[name];
  return common;
}
