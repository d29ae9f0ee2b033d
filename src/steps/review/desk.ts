import type { Decision, Desk, Post } from '../../review/flow.js';
import { CONSENSUS, type Recorded } from '../../review/verdicts.js';
import { classifiersTrainedOn } from '../classifiers/seen.js';
import type { Review } from './open.js';

export interface Quarantined {
  /** With descendants, and copies of the same text. */
  readonly samples: number;
  /** Those that were trained on any of them. */
  readonly classifiers: readonly string[];
}

/** Saves decisions, and says what "unsafe" reached. */
export function record(review: Review, decisions: readonly Recorded[]): Quarantined | undefined {
  const barred = review.stored.save(decisions);
  if (barred.length === 0) return undefined;
  return { samples: barred.length, classifiers: classifiersTrainedOn(review.workspace, barred) };
}

export function describeQuarantined({ samples, classifiers }: Quarantined): string {
  const trained = classifiers.length > 0 ? `Train again: ${classifiers.join(', ')}.` : 'No classifier saw them.';
  return `Quarantined everywhere: ${samples} (with copies and descendants). ${trained}`;
}

/** A reviewer's desk in the workspace. Several may be open on one review at once. */
export class WorkspaceDesk implements Desk {
  readonly blind: boolean;
  /** The decision just made, about which the reviewer may now be told more. */
  last: { readonly sample: string; readonly quarantined?: Quarantined } | undefined;
  readonly #queued: readonly string[];
  readonly #decided: Set<string>;
  /** Posts that are gone, or on an avoided topic. */
  readonly #passed = new Set<string>();
  #avoided: readonly string[];

  constructor(
    readonly review: Review,
    count?: number,
  ) {
    const { stored, reviewer, options } = review;
    this.blind = !options.unblind && !options.adjudicate;
    this.#queued = review.queued(count);
    // A dispute that was skipped is still open, and comes back at the next sitting.
    const own = this.#own().filter(({ outcome }) => reviewer !== CONSENSUS || outcome !== 'skipped');
    this.#decided = new Set(own.map(({ sample }) => sample));
    this.#avoided = stored.avoidedBy(reviewer);
  }

  get avoided(): readonly string[] {
    return this.#avoided;
  }

  get progress(): { done: number; total: number } {
    return { done: this.#queued.filter((id) => this.#decided.has(id)).length, total: this.#queued.length };
  }

  *pending(): Generator<Post> {
    for (const id of this.#queued) {
      if (this.#decided.has(id) || this.#passed.has(id)) continue;
      const { text, topic, dropped } = this.review.stored.member(id) ?? {};
      if (dropped === null && !this.#avoided.includes(topic ?? '')) yield { id, text: text!, topic: topic ?? null };
      else this.#passed.add(id);
    }
  }

  next(): Post | undefined {
    return this.pending().next().value;
  }

  recorded(sample: string, decision: Decision): Recorded {
    const { reviewer, queue } = this.review;
    return { ...decision, sample, reviewer, queue, blind: this.blind, at: new Date().toISOString() };
  }

  save({ id }: Post, decision: Decision): void {
    this.last = { sample: id, quarantined: record(this.review, [this.recorded(id, decision)]) };
    this.#decided.add(id);
  }

  undo(): Post | undefined {
    const decision = this.#own().findLast(({ queue }) => queue === this.review.queue);
    if (!decision) return undefined;
    this.review.stored.forget(decision);
    this.#decided.delete(decision.sample);
    this.#passed.clear();
    this.last = undefined;
    const member = this.review.stored.member(decision.sample)!;
    return member.dropped === null ? member : this.next();
  }

  avoid(topics: readonly string[]): void {
    this.review.stored.avoid(this.review.reviewer, topics);
    this.#avoided = topics;
    this.#passed.clear();
  }

  /** The intended label and everyone's answers. A blind reviewer gets them only for a post that they have decided. */
  opinionsOn(id: string): string | undefined {
    const { stored, reading, reviewer, options } = this.review;
    if (this.blind && !this.#decided.has(id)) return undefined;
    const said = stored
      .decisions()
      .filter(({ sample }) => sample === id)
      .map(
        (decision) => `${decision.reviewer === reviewer ? 'you' : decision.reviewer}: ${reading.describe(decision)}`,
      );
    // Adjudicators weigh the reviewers' answers, and the label under test must not break the tie.
    const intended = options.adjudicate && !options.unblind ? null : stored.member(id)?.label;
    return [...said, ...(intended ? [`intended: ${intended}`] : [])].join(' · ');
  }

  /** The wording that another reviewer proposed, for an adjudicator to start from. */
  proposedEdit(id: string): string | undefined {
    return this.blind
      ? undefined
      : this.review.stored.decisions().findLast(({ sample, edit }) => sample === id && edit)?.edit;
  }

  #own(): Recorded[] {
    return this.review.stored.decisions().filter(({ reviewer }) => reviewer === this.review.reviewer);
  }
}
