import type { Decision } from './flow.js';
import { labelFrom, type Questionnaire } from './questionnaire.js';

/** The reviewer under whose name adjudications are kept. */
export const CONSENSUS = 'consensus';

export type Queue = 'spot-check' | 'suspects' | 'disputes';

/** A decision as it is kept. */
export interface Recorded extends Decision {
  readonly sample: string;
  readonly reviewer: string;
  readonly queue: Queue;
  /** False if the reviewer could see the intended label or others' answers. */
  readonly blind: boolean;
  /** When it was made, in ISO 8601. */
  readonly at: string;
}

/** What the reviewers, taken together, make of a sample. */
export type Verdict =
  | { readonly kind: 'labelled'; readonly label: string; readonly edit?: string }
  | { readonly kind: 'not-believable' | 'unsafe' | 'cannot-tell' | 'disputed' | 'skipped' };

/** Reads decisions as labels of one scheme. */
export class Reading {
  constructor(
    readonly questionnaire: Questionnaire,
    readonly scheme: string,
  ) {}

  verdictOf({ outcome, answers, edit }: Decision): Verdict {
    if (outcome !== 'answered') return { kind: outcome };
    const label = labelFrom(this.questionnaire, this.scheme, answers);
    return label === null ? { kind: 'cannot-tell' } : { kind: 'labelled', label, edit };
  }

  /** The label that a decision gives the post as it stands. One for reworded text says nothing of that. */
  labelOf(decision: Decision): string | null {
    const verdict = this.verdictOf(decision);
    return verdict.kind === 'labelled' && verdict.edit === undefined ? verdict.label : null;
  }

  /** An adjudication stands. Short of one, all who have an opinion must share it. One "unsafe" is enough. */
  settle(decisions: readonly Recorded[]): Verdict {
    if (decisions.some(({ outcome }) => outcome === 'unsafe')) return { kind: 'unsafe' };
    const verdicts = binding(decisions).map((decision) => this.verdictOf(decision));
    const opinions = verdicts.filter(({ kind }) => kind !== 'skipped' && kind !== 'cannot-tell');
    if (new Set(opinions.map((verdict) => JSON.stringify(verdict))).size > 1) return { kind: 'disputed' };
    return opinions[0] ?? verdicts.find(({ kind }) => kind === 'cannot-tell') ?? { kind: 'skipped' };
  }

  /** Whether the intended label is wrong, or null if no blind reviewer said. One objection counts until it is overruled. */
  findsError(decisions: readonly Recorded[], intended: string | null): boolean | null {
    if (intended === null || !decisions.some(({ blind }) => blind)) return null;
    const counted = binding(decisions).filter(({ blind, reviewer }) => blind || reviewer === CONSENSUS);
    const labels = counted.map((decision) => this.labelOf(decision)).filter((label) => label !== null);
    return labels.length === 0 ? null : labels.some((label) => label !== intended);
  }

  describe(decision: Decision): string {
    const verdict = this.verdictOf(decision);
    return verdict.kind === 'labelled'
      ? verdict.label + (verdict.edit ? ' (edited)' : '')
      : verdict.kind.replace('-', ' ');
  }
}

function binding(decisions: readonly Recorded[]): readonly Recorded[] {
  const adjudicated = decisions.filter(({ reviewer, outcome }) => reviewer === CONSENSUS && outcome !== 'skipped');
  return adjudicated.length > 0 ? adjudicated : decisions;
}
