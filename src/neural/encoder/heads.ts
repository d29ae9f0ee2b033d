import type { Value } from '../graph.js';
import { encode } from './encoder.js';
import { type Layout, rowStarts } from './layout.js';
import type { Operations } from './operations.js';

/** Logits [sequences, labels] from the encoding of each sequence's first token. */
export function classificationHead(operations: Operations, firstTokens: Value): Value {
  const { config, family } = operations.checkpoint;
  const { hidden, activation, output, dropsInput } = family.classifier;
  const rate = config.classifier_dropout ?? config.hidden_dropout_prob;
  const input = dropsInput ? operations.dropout(firstTokens, rate) : firstTokens;
  const pooled = operations.activate(operations.linear(input, hidden), activation);
  return operations.linear(operations.dropout(pooled, rate), output);
}

/** Logits for a sequence a row. */
export function gridLogits(operations: Operations, layout: Layout): Value {
  return classificationHead(operations, encode(operations, layout, rowStarts(operations, layout)));
}

/** Logits [masks, vocabulary] from the encoding of each masked token. */
export function maskedWordHead(operations: Operations, maskedTokens: Value): Value {
  const { config, family } = operations.checkpoint;
  const { hidden, norm, output } = family.maskedWords!;
  const activated = operations.activate(operations.linear(maskedTokens, hidden), config.hidden_act);
  return operations.linear(operations.normalise(activated, norm), output);
}
