import type { Work } from '../base/work.js';
import { labelsOf } from '../corpus/scheme.js';
import { type NotAssessed, whyNotAssessed } from './assess.js';
import { softVote, votesOf } from './committee.js';
import { type DecisionRules, decide, type Rule, riskOf } from './decide.js';
import type { Classifier } from './learner.js';

export type Probabilities = Readonly<Record<string, number>>;

/** The answer for one text. When it is not assessed, all but `reason` is null or empty. */
export interface Prediction {
  readonly label: string | null;
  /** The probability of `label`. */
  readonly confidence: number | null;
  /** The probability of all the at-risk labels together. */
  readonly risk: number | null;
  readonly probabilities: Probabilities | null;
  readonly reason: Rule | NotAssessed;
  /** Each committee member's probabilities. */
  readonly votes: Readonly<Record<string, Probabilities>>;
}

export async function predict(
  classifier: Classifier,
  rules: DecisionRules,
  texts: readonly string[],
  work: Work,
): Promise<Prediction[]> {
  const { scheme } = classifier;
  const skipped: (NotAssessed | null)[] = [];
  for (const text of texts) skipped.push(await whyNotAssessed(text));
  const assessed = texts.filter((_, index) => skipped[index] === null);
  const votes = await votesOf(classifier, assessed, work);
  const rows = votes.size > 0 ? softVote(votes) : await classifier.probabilities(assessed, work);

  const labels = labelsOf(scheme);
  const named = (row: readonly number[]): Probabilities =>
    Object.fromEntries(labels.map((label, index) => [label, row[index]!]));
  let next = 0;
  return skipped.map((why) => {
    if (why) return { label: null, confidence: null, risk: null, probabilities: null, reason: why, votes: {} };
    const position = next++;
    const row = rows[position]!;
    const { label, reason } = decide(row, scheme, rules);
    return {
      label: labels[label]!,
      confidence: row[label]!,
      risk: riskOf(row, scheme),
      probabilities: named(row),
      reason,
      votes: Object.fromEntries([...votes].map(([member, memberRows]) => [member, named(memberRows[position]!)])),
    };
  });
}
