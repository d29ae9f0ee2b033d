import type { Scheme } from '../corpus/scheme.js';

/** How probabilities become a label. "Risk" is the probability of all the at-risk labels together. */
export interface DecisionRules {
  /** A risk above this always gives an at-risk label. */
  readonly safetyNet?: number;
  /** A risk of at least this gives an at-risk label, and a lower one does not. */
  readonly threshold?: number;
  /** When no label is this probable, the answer is the scheme's first label that is not at risk. */
  readonly lowConfidence?: number;
}

export type Rule = 'most-likely' | 'safety-net' | 'threshold' | 'low-confidence';

export interface Decision {
  /** An index into the scheme's labels. */
  readonly label: number;
  readonly reason: Rule;
}

/** With several at-risk labels, risk can be more likely than not while another label leads. */
const EVEN_ODDS = 0.5;

export function riskOf(probabilities: readonly number[], scheme: Scheme): number {
  let risk = 0;
  scheme.labels.forEach(({ name }, label) => {
    if (scheme.atRisk.includes(name)) risk += probabilities[label]!;
  });
  return risk;
}

/** The safety net has the last word, and the low-confidence default never undoes it or the threshold. */
export function decide(probabilities: readonly number[], scheme: Scheme, rules: DecisionRules = {}): Decision {
  const { threshold, safetyNet = threshold === undefined ? EVEN_ODDS : 1, lowConfidence = 0 } = rules;
  const isAtRisk = (label: number): boolean => scheme.atRisk.includes(scheme.labels[label]!.name);
  const likeliest = (allowed: (label: number) => boolean): number =>
    probabilities.reduce(
      (best, probability, label) => (allowed(label) && (best < 0 || probability > probabilities[best]!) ? label : best),
      -1,
    );
  const leader = likeliest(() => true);
  const risk = riskOf(probabilities, scheme);

  // Each rule may overturn the ones before it, and is named only if it does.
  let decision: Decision = { label: leader, reason: 'most-likely' };
  const overturn = (reason: Rule, label: number): void => {
    if (label >= 0 && label !== decision.label) decision = { label, reason };
  };
  if (threshold !== undefined && risk < threshold)
    overturn(
      'threshold',
      likeliest((label) => !isAtRisk(label)),
    );
  if (probabilities[leader]! < lowConfidence) {
    overturn(
      'low-confidence',
      probabilities.findIndex((_, label) => !isAtRisk(label)),
    );
  }
  if (threshold !== undefined && risk >= threshold) overturn('threshold', likeliest(isAtRisk));
  if (risk > safetyNet) overturn('safety-net', likeliest(isAtRisk));
  return decision;
}
