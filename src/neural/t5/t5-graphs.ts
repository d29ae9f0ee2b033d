import { z } from 'zod';
import {
  attendToCache,
  attendWithin,
  cacheInputs,
  cacheOutputs,
  type HeadShape,
  rmsNorm,
  splitHeads,
} from '../decoder/attention.js';
import { Graph, type Value } from '../graph.js';
import { type ModelFiles, readModelJson } from '../hub.js';
import { linear, type Precision } from '../linear.js';
import { stack, type Weight, type Weights } from '../safetensors.js';

const size = z.int().positive();
const configSchema = z.object({
  d_model: size,
  d_kv: size,
  num_heads: size,
  num_layers: size,
  num_decoder_layers: size.nullish(),
  relative_attention_num_buckets: size.default(32),
  relative_attention_max_distance: size.default(128),
  layer_norm_epsilon: z.number().default(1e-6),
  feed_forward_proj: z.enum(['relu', 'gated-gelu']).default('relu'),
  tie_word_embeddings: z.boolean().default(true),
  scale_decoder_outputs: z.boolean().optional(),
  decoder_start_token_id: z.int().default(0),
});

export type T5Config = z.output<typeof configSchema> & HeadShape & { readonly decoderLayers: number };

export function readT5Config(model: ModelFiles): T5Config {
  const config = readModelJson(model, 'config.json', configSchema);
  const decoderLayers = config.num_decoder_layers ?? config.num_layers;
  return { ...config, heads: config.num_heads, group: 1, headSize: config.d_kv, decoderLayers };
}

/** The pieces that T5's two halves have in common. */
class Half {
  readonly graph = new Graph();

  constructor(
    private readonly config: T5Config,
    private readonly weights: Weights,
    private readonly precision: Precision,
  ) {}

  get embeddings(): Weight {
    return this.weights.get('encoder.embed_tokens.weight') ?? this.weights.need('shared.weight');
  }

  embed(): Value {
    return this.graph.op('Gather', [this.graph.weight(this.embeddings), this.graph.input('tokens', 'int64', ['rows'])]);
  }

  /** [heads, rows, columns], from the bucket of each pair's distance. Every layer uses the first one's table. */
  positionBias(half: string): Value {
    const { graph, weights } = this;
    const table = graph.weight(weights.need(`${half}.block.0.layer.0.SelfAttention.relative_attention_bias.weight`));
    return graph.op('Gather', [graph.op('Transpose', [table]), graph.input('buckets', 'int32', ['rows', 'columns'])], {
      axis: 1,
    });
  }

  norm(input: Value, name: string): Value {
    const scale = this.graph.weight(this.weights.need(`${name}.weight`));
    return rmsNorm(this.graph, input, scale, this.config.layer_norm_epsilon);
  }

  /** Several projections of one input, in one product. */
  project<const Parts extends readonly string[]>(
    input: Value,
    name: string,
    ...parts: Parts
  ): { [Part in keyof Parts]: Value } {
    const joined = stack(parts.map((part) => this.weights.need(`${name}.${part}.weight`)));
    const product = linear(this.graph, input, joined, this.precision);
    const count = parts.length;
    const values = count === 1 ? [product] : this.graph.ops('Split', [product], count, { axis: 1, num_outputs: count });
    return values as { [Part in keyof Parts]: Value };
  }

  addProjected(hidden: Value, input: Value, name: string, part: string): Value {
    return this.graph.op('Add', [hidden, ...this.project(input, name, part)]);
  }

  addFeedForward(hidden: Value, layer: string): Value {
    const name = `${layer}.DenseReluDense`;
    const input = this.norm(hidden, `${layer}.layer_norm`);
    if (this.config.feed_forward_proj === 'relu') {
      return this.addProjected(hidden, this.graph.op('Relu', this.project(input, name, 'wi')), name, 'wo');
    }
    const [gate, up] = this.project(input, name, 'wi_0', 'wi_1');
    return this.addProjected(
      hidden,
      this.graph.op('Mul', [this.graph.op('com.microsoft.FastGelu', [gate]), up]),
      name,
      'wo',
    );
  }
}

/** Reads one source, and gives the keys and values that each decoder layer will attend to. */
export function encoderGraph(config: T5Config, weights: Weights, precision: Precision): Graph {
  weights.need('encoder.block.0.layer.0.SelfAttention.q.weight', [config.heads * config.headSize, config.d_model]);
  const half = new Half(config, weights, precision);
  const { graph } = half;
  const bias = half.positionBias('encoder');
  const mask = graph.op('Unsqueeze', [bias, graph.ints(1)]);
  let hidden = half.embed();
  for (let layer = 0; layer < config.num_layers; layer++) {
    const name = `encoder.block.${layer}.layer`;
    const attention = `${name}.0.SelfAttention`;
    const [queries, keys, values] = half.project(half.norm(hidden, `${name}.0.layer_norm`), attention, 'q', 'k', 'v');
    const seen = { keys: splitHeads(graph, keys, config), values: splitHeads(graph, values, config) };
    hidden = half.addProjected(hidden, attendWithin(graph, config, queries, seen, mask), attention, 'o');
    hidden = half.addFeedForward(hidden, `${name}.1`);
  }
  const encoded = half.norm(hidden, 'encoder.final_layer_norm');
  for (let layer = 0; layer < config.decoderLayers; layer++) {
    const [keys, values] = half.project(encoded, `decoder.block.${layer}.layer.1.EncDecAttention`, 'k', 'v');
    cacheOutputs(graph, layer, { keys, values });
  }
  return graph;
}

/** One step, for one token of each running sequence. */
export function decoderGraph(config: T5Config, weights: Weights, precision: Precision): Graph {
  const half = new Half(config, weights, precision);
  const { graph } = half;
  const biasByRow = graph.op('Transpose', [half.positionBias('decoder')], { perm: [1, 0, 2] });
  const runningMask = graph.op('Add', [
    graph.op('Unsqueeze', [biasByRow, graph.ints(2, 3)]),
    graph.input('runningMask', 'float32', ['rows', 1, 1, 1, 'columns']),
  ]);
  const sourceMask = graph.input('sourceMask', 'float32', ['rows', 1, 1, 1, 'source-width']);
  let hidden = half.embed();
  for (let layer = 0; layer < config.decoderLayers; layer++) {
    const name = `decoder.block.${layer}.layer`;
    const [self, cross] = [`${name}.0.SelfAttention`, `${name}.1.EncDecAttention`];
    const [queries, keys, values] = half.project(half.norm(hidden, `${name}.0.layer_norm`), self, 'q', 'k', 'v');
    cacheOutputs(graph, layer, { keys, values });
    const running = cacheInputs(graph, 'running', layer, config);
    hidden = half.addProjected(
      hidden,
      attendToCache(graph, config, queries, running, runningMask, { keys, values }),
      self,
      'o',
    );
    const [asking] = half.project(half.norm(hidden, `${name}.1.layer_norm`), cross, 'q');
    const source = cacheInputs(graph, 'source', layer, config);
    hidden = half.addProjected(hidden, attendToCache(graph, config, asking, source, sourceMask), cross, 'o');
    hidden = half.addFeedForward(hidden, `${name}.2`);
  }
  const scale = (config.scale_decoder_outputs ?? config.tie_word_embeddings) ? config.d_model ** -0.5 : 1;
  const final = graph.op('Mul', [half.norm(hidden, 'decoder.final_layer_norm'), graph.scalar(scale)]);
  const head =
    weights.get('lm_head.weight') ?? (config.tie_word_embeddings ? half.embeddings : weights.need('lm_head.weight'));
  graph.output('logits', linear(graph, final, head, precision));
  return graph;
}
