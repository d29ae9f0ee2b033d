import { ELEMENT, type Value } from '../graph.js';
import { wordTableName } from './checkpoint.js';
import type { Layout } from './layout.js';
import type { Operations } from './operations.js';
import { type PositionScores, relativePositions } from './relative-positions.js';

/**
 * The encoder of every family, for inference and for training. It gives [tokens, width], or only the `wanted`
 * tokens, for which alone most of the last layer is then worked out.
 */
export function encode(operations: Operations, layout: Layout, wanted?: Value): Value {
  const { config, family } = operations.checkpoint;
  const names = family.layer;
  const positionScores = relativePositions(operations, layout);
  const embedded = embedTokens(operations, layout);
  const dropped = (output: Value, half: typeof family.undropped): Value =>
    half === family.undropped ? output : operations.dropout(output, config.hidden_dropout_prob);

  let hidden = embedded;
  for (let index = 0; index < config.num_hidden_layers; index++) {
    const path = family.prefix + family.layerPath(index);
    let attended = attend(operations, layout, hidden, path, positionScores);
    if (wanted && index === config.num_hidden_layers - 1) {
      attended = operations.lookUp(attended, wanted);
      hidden = operations.lookUp(hidden, wanted);
    }
    const mixed = dropped(operations.linear(attended, path + names.attentionOutput), 'attention');
    hidden = operations.normalise(operations.add(hidden, mixed), path + names.attentionNorm);
    const expanded = operations.activate(operations.linear(hidden, path + names.expand), config.hidden_act);
    const contracted = dropped(operations.linear(expanded, path + names.contract), 'feedForward');
    hidden = operations.normalise(operations.add(hidden, contracted), path + names.outputNorm);
    if (index === 0 && config.conv_kernel_size > 0) hidden = convolve(operations, layout, embedded, hidden);
  }
  return hidden;
}

function embedTokens(operations: Operations, layout: Layout): Value {
  const { graph, checkpoint } = operations;
  const { config, family } = checkpoint;
  const path = `${family.prefix}embeddings.`;
  const whole = (number: number): Value => graph.literal('int32', [], Int32Array.of(number));
  const rowsOf = (table: string, indices: Value): Value =>
    operations.lookUp(operations.parameter(`${path}${table}.weight`), indices);
  const projected = (input: Value, layer: string): Value =>
    operations.has(layer) ? operations.linear(input, layer) : input;

  let sum = layout.words(operations.parameter(wordTableName(family)));
  if (config.position_biased_input) {
    const positions = graph.op('Add', [layout.positions, whole(checkpoint.firstPosition)]);
    sum = operations.add(sum, rowsOf('position_embeddings', positions));
  }
  if (operations.has(`${path}token_type_embeddings`)) {
    sum = operations.add(sum, rowsOf('token_type_embeddings', graph.op('Mul', [layout.positions, whole(0)])));
  }
  // Narrow embeddings are widened before the norm in DeBERTa, and after it in ALBERT.
  const normalised = operations.normalise(projected(sum, `${path}embed_proj`), `${path}LayerNorm`);
  const dropped = operations.dropout(normalised, config.hidden_dropout_prob);
  return projected(dropped, `${family.prefix}encoder.embedding_hidden_mapping_in`);
}

function attend(
  operations: Operations,
  layout: Layout,
  hidden: Value,
  path: string,
  positionScores: PositionScores | undefined,
): Value {
  const { graph, checkpoint } = operations;
  const { config, family } = checkpoint;
  const headWidth = config.hidden_size / config.num_attention_heads;
  const headsShape = operations.shape(-1, layout.rowLength, config.num_attention_heads, headWidth);
  const heads = (tokens: Value): Value =>
    operations.transpose(operations.reshape(layout.intoRows(tokens), headsShape), [0, 2, 1, 3]);
  const layers = [family.layer.query, family.layer.key, family.layer.value].map((name) => path + name);
  const [query, key, value] = operations.linears(hidden, layers) as [Value, Value, Value];

  const scale = graph.scalar((headWidth * (1 + config.pos_att_type.length)) ** -0.5);
  const queries = heads(operations.multiply(query, scale));
  const keys = heads(key);
  let scores = operations.product(queries, keys, 'right');
  if (positionScores) scores = operations.add(scores, positionScores({ path, queries, keys, scale }));
  if (layout.mask) scores = operations.add(scores, layout.mask);
  const shares = operations.softmax(scores, config.attention_probs_dropout_prob);
  const context = operations.transpose(operations.product(shares, heads(value)), [0, 2, 1, 3]);
  return layout.outOfRows(operations.reshape(context, graph.ints(-1, config.hidden_size)));
}

/** DeBERTa v2 adds a convolution of width three, over the embeddings, to its first layer's output. */
function convolve(operations: Operations, layout: Layout, embedded: Value, hidden: Value): Value {
  const { graph, checkpoint } = operations;
  const { config, family } = checkpoint;
  const path = `${family.prefix}encoder.conv.`;
  const positions = graph.op('Cast', [layout.positions], { to: ELEMENT.float32 });
  const followsAnother = graph.op('Unsqueeze', [graph.op('Min', [positions, graph.scalar(1)]), graph.ints(1)]);
  const end = operations.lengthOf(embedded, 0);
  const allButLast = operations.slice(embedded, 0, graph.ints(0), graph.op('Sub', [end, graph.ints(1)]));
  const allButFirst = operations.slice(operations.multiply(embedded, followsAnother), 0, graph.ints(1), end);
  const taps = [
    operations.multiply(operations.pad(allButLast, 0, 1, 0), followsAnother),
    embedded,
    operations.pad(allButFirst, 0, 0, 1),
  ];
  // The kernel is [outputs, inputs, 3], so the three taps of each input go side by side.
  const interleaved = taps
    .map((tap, place) => operations.pad(operations.reshape(tap, graph.ints(0, -1, 1)), 2, place, 2 - place))
    .reduce((sum, tap) => operations.add(sum, tap));
  const convolved = operations.linear(operations.reshape(interleaved, graph.ints(0, -1)), `${path}conv`);
  const activated = operations.activate(operations.dropout(convolved, config.hidden_dropout_prob), config.conv_act);
  return operations.normalise(operations.add(hidden, activated), `${path}LayerNorm`);
}
