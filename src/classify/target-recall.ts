import { UsageError } from '../base/errors.js';
import type { Work } from '../base/work.js';
import { splitGrouped } from '../corpus/splits.js';
import { confusionOf, scoresOf } from '../stats/metrics.js';
import type { DecisionRules } from './decide.js';
import type { Classifier, Example } from './learner.js';
import { predict } from './predict.js';

/** What a threshold does on the validation data. Recall and precision are of the at-risk labels together. */
export interface RecallTrade {
  readonly target: number;
  readonly threshold: number;
  readonly atRiskPosts: number;
  readonly recall: number;
  readonly precision: number;
  readonly withoutThreshold: { readonly recall: number; readonly precision: number };
}

const HELD_OUT_SHARE = 0.2;

/** The groups to hold out for validation: a fifth of the real examples', or of all when none at risk is real. */
export function groupsToHoldOut(examples: readonly Example[], atRisk: readonly string[], seed: number): Set<string> {
  const real = examples.filter((example) => example.real);
  const pool = real.some(({ label }) => atRisk.includes(label)) ? real : examples;
  const [, held] = splitGrouped(pool, [1 - HELD_OUT_SHARE, HELD_OUT_SHARE], seed);
  return new Set(held.map(({ group }) => group));
}

/** Stops before any training is spent on a threshold that could not be chosen. */
export function checkValidation(validation: readonly Example[], atRisk: readonly string[]): void {
  const atRiskPosts = validation.filter(({ label }) => atRisk.includes(label)).length;
  if (atRiskPosts === 0 || atRiskPosts === validation.length) {
    throw new UsageError(
      '--target-recall needs validation posts that are at risk and some that are not. Give more with --validation.',
    );
  }
}

/** The highest threshold at which a new at-risk post, like these, is found with at least the target's probability. */
export async function chooseThreshold(
  classifier: Classifier,
  rules: DecisionRules,
  validation: readonly Example[],
  target: number,
  work: Work,
): Promise<RecallTrade> {
  const isAtRisk = (label: string | null): number => Number(classifier.scheme.atRisk.includes(label ?? ''));
  const truth = validation.map(({ label }) => isAtRisk(label));
  const texts = validation.map(({ text }) => text);
  const predictions = await predict(classifier, rules, texts, work);
  const risks = predictions.filter((_, post) => truth[post]).map(({ risk }) => risk);
  const assessed = Float64Array.from(risks.filter((risk) => risk !== null)).sort();
  // A new post is as likely to fall in any of the n + 1 gaps between these. One that is not assessed is always missed.
  const gapsGivenUp = Math.floor((risks.length + 1) * (1 - target) + 1e-9) - (risks.length - assessed.length);
  const threshold = assessed[Math.max(0, gapsGivenUp - 1)] ?? 0;

  const trade = (flagged: readonly number[]): { recall: number; precision: number } => {
    const { recall, precision } = scoresOf(confusionOf(truth, flagged, 2)).perLabel[1]!;
    return { recall, precision };
  };
  const { safetyNet = 1 } = rules;
  return {
    target,
    threshold,
    atRiskPosts: risks.length,
    ...trade(predictions.map(({ risk }) => Number(risk !== null && (risk >= threshold || risk > safetyNet)))),
    withoutThreshold: trade(predictions.map(({ label }) => isAtRisk(label))),
  };
}
