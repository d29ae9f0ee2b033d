import { Tally } from '../../base/collections.js';
import { formatTable } from '../../base/display.js';
import { nominalAlpha, type PairAgreement, pairAgreements, type Unit } from '../../review/agreement.js';
import { CANNOT_TELL } from '../../review/flow.js';
import { describeEstimate, type ErrorEstimate, percent } from '../../review/spot-check.js';
import { CONSENSUS, type Recorded } from '../../review/verdicts.js';
import { describeCounts } from '../data/summary.js';
import type { Review } from './open.js';

export interface ReviewStatus {
  readonly dataset: string;
  readonly questionnaire: string;
  readonly scheme: string;
  /** For each reviewer, how many decisions of each kind. */
  readonly reviewers: Readonly<Record<string, Readonly<Record<string, number>>>>;
  /** How many samples are labelled, disputed and so on, with all reviewers taken together. */
  readonly verdicts: Readonly<Record<string, number>>;
  /** Null when the dataset has no labels that the answers could contradict. */
  readonly errorRate: ErrorEstimate | null;
  readonly pairs: readonly PairAgreement[];
  /** Krippendorff's alpha on the labels, and on each question if there are several. */
  readonly alpha: number | null;
  readonly alphaByQuestion: Readonly<Record<string, number | null>>;
}

export function statusOf(review: Review): ReviewStatus {
  const { reading } = review;
  const { name, questions } = reading.questionnaire;
  const bySample = review.decisionsBySample();
  const samples = [...bySample.values()];
  const unitsOf = (valueIn: (decision: Recorded) => string | null | undefined): Unit[] =>
    samples.map((decisions) => {
      const independent = decisions.filter(({ blind, reviewer, edit }) => blind && reviewer !== CONSENSUS && !edit);
      const said = independent.map((decision) => [decision.reviewer, valueIn(decision) ?? CANNOT_TELL] as const);
      return new Map(said.filter(([, value]) => value !== CANNOT_TELL));
    });
  const labels = unitsOf((decision) => reading.labelOf(decision));
  const reviewers = [...Map.groupBy(samples.flat(), ({ reviewer }) => reviewer)].map(([reviewer, decisions]) => [
    reviewer,
    Tally.of(decisions.map((decision) => reading.verdictOf(decision).kind)).toJSON(),
  ]);
  const asked = questions.length > 1 ? questions : [];
  return {
    dataset: review.dataset.name,
    questionnaire: name,
    scheme: reading.scheme,
    reviewers: Object.fromEntries(reviewers),
    verdicts: Tally.of(samples.map((decisions) => reading.settle(decisions).kind)).toJSON(),
    errorRate: review.estimate(bySample),
    pairs: pairAgreements(labels),
    alpha: nominalAlpha(labels),
    alphaByQuestion: Object.fromEntries(
      asked.map(({ id }) => [id, nominalAlpha(unitsOf(({ answers }) => answers[id]?.join()))]),
    ),
  };
}

function decimal(value: number | null | undefined): string {
  return value?.toFixed(2) ?? '-';
}

function describeAgreement({ pairs, alpha, alphaByQuestion }: ReviewStatus): string {
  const labels = [...new Set(pairs.flatMap(({ f1 }) => Object.keys(f1)))];
  const rows = pairs.map(({ reviewers, shared, agreement, kappa, f1 }) => [
    reviewers.join(', '),
    shared,
    percent(agreement),
    decimal(kappa),
    ...labels.map((label) => decimal(f1[label])),
  ]);
  const questions = Object.entries(alphaByQuestion).map(([id, value]) => `${id} ${decimal(value)}`);
  return [
    formatTable([['reviewers', 'posts', 'agree', 'kappa', ...labels.map((label) => `F ${label}`)], ...rows]),
    `Krippendorff's alpha: ${decimal(alpha)}${questions.length > 0 ? ` (${questions.join(', ')})` : ''}`,
  ].join('\n');
}

export function describeStatus(status: ReviewStatus): string {
  const { dataset, scheme, reviewers, verdicts, errorRate, pairs } = status;
  const rows = Object.entries(reviewers).map(([name, counts]) => [name, describeCounts(counts)]);
  if (rows.length === 0) return `Nobody has reviewed ${dataset} yet.`;
  return [
    `Review of ${dataset}, under the scheme ${scheme}\n${formatTable(rows)}`,
    errorRate && describeEstimate(errorRate),
    pairs.length > 0 && describeAgreement(status),
    verdicts.disputed && `Disputed: ${verdicts.disputed}. Settle with \`understudy review ${dataset} --adjudicate\`.`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
