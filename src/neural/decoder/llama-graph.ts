import { digest } from '../../base/digest.js';
import { Graph, type Value } from '../graph.js';
import { linear, type Precision } from '../linear.js';
import { stack, type Weights } from '../safetensors.js';
import {
  attendToCache,
  attendWithin,
  cacheInputs,
  cacheOutputs,
  type KeysAndValues,
  rmsNorm,
  splitHeads,
} from './attention.js';
import type { LlamaConfig } from './llama-config.js';

/**
 * One step of a Llama-like model. Its rows are one new token for each running sequence, then a stretch of one
 * newcomer's prompt. They share the matrix products, and part only for attention.
 */
export function llamaGraph(config: LlamaConfig, weights: Weights, precision: Precision): Graph {
  const { heads, group, headSize } = config;
  weights.need('model.layers.0.self_attn.q_proj.weight', [heads * group * headSize, config.hiddenSize]);
  weights.need('model.layers.0.self_attn.k_proj.weight', [heads * headSize, config.hiddenSize]);
  const graph = new Graph();
  const tokens = graph.input('tokens', 'int64', ['rows']);
  const positions = graph.input('positions', 'int64', ['rows', 1]);
  const rowCounts = graph.input('rowCounts', 'int64', [2]);
  const wanted = graph.input('wanted', 'int64', ['wanted']);
  const runningMask = graph.input('runningMask', 'float32', ['running-slots', 1, 1, 1, 'running-columns']);
  const promptMask = graph.input('promptMask', 'float32', ['prompt-rows', 'prompt-columns']);
  const [known, padding] = [graph.input('known', 'int64', [1]), graph.input('padding', 'int64', [1])];
  const [cosines, sines] = [rotationTable(graph, config, 'cos'), rotationTable(graph, config, 'sin')];

  const norm = (input: Value, name: string): Value =>
    rmsNorm(graph, input, graph.weight(weights.need(`${name}.weight`)), config.epsilon);

  function project(input: Value, ...names: readonly string[]): Value {
    const product = linear(graph, input, stack(names.map((name) => weights.need(`${name}.weight`))), precision);
    if (!weights.has(`${names[0]}.bias`)) return product;
    return graph.op('Add', [product, graph.weight(stack(names.map((name) => weights.need(`${name}.bias`))))]);
  }

  function rotate(rows: Value, headCount: number, normName: string): Value {
    let byHead = graph.op('Reshape', [rows, graph.ints(-1, headCount, 1, headSize)]);
    if (weights.has(`${normName}.weight`)) byHead = norm(byHead, normName);
    return graph.op('com.microsoft.RotaryEmbedding', [byHead, positions, cosines, sines]);
  }

  /** The prompt's keys lie at their own positions, so the sums do not depend on how much of it was cached. */
  function promptSoFar(cached: Value, fresh: Value): Value {
    const first = (count: Value): Value => graph.op('Slice', [cached, graph.ints(0), count, graph.ints(3)]);
    return graph.op('Concat', [first(known), splitHeads(graph, fresh, config), first(padding)], { axis: 3 });
  }

  function attention(input: Value, layer: number, name: string): Value {
    const widths = graph.ints(heads * group * headSize, heads * headSize, heads * headSize);
    const projected = project(input, `${name}.q_proj`, `${name}.k_proj`, `${name}.v_proj`);
    const [queries, keys, values] = graph.ops('Split', [projected, widths], 3, { axis: 1 }) as [Value, Value, Value];
    const scaled = graph.op('Mul', [rotate(queries, heads * group, `${name}.q_norm`), graph.scalar(headSize ** -0.5)]);
    const fresh = { keys: rotate(keys, heads, `${name}.k_norm`), values };
    cacheOutputs(graph, layer, fresh);

    const part = (rows: Value): [Value, Value] => graph.ops('Split', [rows, rowCounts], 2) as [Value, Value];
    const [runningQueries, promptQueries] = part(scaled);
    const [runningKeys, promptKeys] = part(fresh.keys);
    const [runningValues, promptValues] = part(fresh.values);
    const own: KeysAndValues = { keys: runningKeys, values: runningValues };
    const running = attendToCache(
      graph,
      config,
      runningQueries,
      cacheInputs(graph, 'running', layer, config),
      runningMask,
      own,
    );
    const cached = cacheInputs(graph, 'prompt', layer, config);
    const seen = { keys: promptSoFar(cached.keys, promptKeys), values: promptSoFar(cached.values, promptValues) };
    return graph.op('Concat', [running, attendWithin(graph, config, promptQueries, seen, promptMask)], { axis: 0 });
  }

  function feedForward(input: Value, name: string): Value {
    const both = project(input, `${name}.gate_proj`, `${name}.up_proj`);
    const [gate, up] = graph.ops('Split', [both], 2, { axis: 1, num_outputs: 2 }) as [Value, Value];
    const silu = graph.op('com.microsoft.QuickGelu', [gate], { alpha: 1 });
    return project(graph.op('Mul', [silu, up]), `${name}.down_proj`);
  }

  const embeddings = weights.need('model.embed_tokens.weight');
  let hidden = graph.op('Gather', [graph.weight(embeddings), tokens]);
  for (let layer = 0; layer < config.layers; layer++) {
    const name = `model.layers.${layer}`;
    let attended = attention(norm(hidden, `${name}.input_layernorm`), layer, `${name}.self_attn`);
    if (layer === config.layers - 1) {
      // The keys are all made by now, so only rows whose logits are wanted go on.
      attended = graph.op('Gather', [attended, wanted]);
      hidden = graph.op('Gather', [hidden, wanted]);
    }
    hidden = graph.op('Add', [hidden, project(attended, `${name}.self_attn.o_proj`)]);
    hidden = graph.op('Add', [hidden, feedForward(norm(hidden, `${name}.post_attention_layernorm`), `${name}.mlp`)]);
  }
  const head = weights.get('lm_head.weight') ?? (config.tied ? embeddings : weights.need('lm_head.weight'));
  graph.output('logits', linear(graph, norm(hidden, 'model.norm'), head, precision));
  return graph;
}

function rotationTable(graph: Graph, { frequencies, contextTokens }: LlamaConfig, wave: 'cos' | 'sin'): Value {
  const pairs = frequencies.length;
  const at = (_: unknown, index: number): number => Math[wave](Math.floor(index / pairs) * frequencies[index % pairs]!);
  return graph.weight({
    name: `${wave}/${digest(frequencies)}`,
    shape: [contextTokens, pairs],
    read: () => Float32Array.from({ length: contextTokens * pairs }, at),
  });
}
