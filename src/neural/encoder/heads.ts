import type { Value } from '../graph.js';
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

/** Logits [masks, vocabulary] from the encoding of each masked token. */
export function maskedWordHead(operations: Operations, maskedTokens: Value): Value {
  const { config, family } = operations.checkpoint;
  const { hidden, norm, output } = family.maskedWords!;
  const activated = operations.activate(operations.linear(maskedTokens, hidden), config.hidden_act);
  return operations.linear(operations.normalise(activated, norm), output);
}
