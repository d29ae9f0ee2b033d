import { digest } from '../../base/digest.js';
import { UsageError } from '../../base/errors.js';
import type { Work } from '../../base/work.js';
import { loadScheme } from '../../corpus/scheme.js';
import { loadQuestionnaire, PLAIN } from '../../review/questionnaire.js';
import { type ErrorEstimate, estimateErrors, spotCheckOrder } from '../../review/spot-check.js';
import { CONSENSUS, type Queue, Reading, type Recorded } from '../../review/verdicts.js';
import type { Dataset } from '../../store/dataset.js';
import { StoredReview } from '../../store/reviews.js';
import type { Workspace } from '../../store/workspace.js';
import type { ReviewOptions } from './index.js';

/** More than people will ever read. */
const LONGEST_QUEUE = 20_000;

export type DecisionsBySample = Map<string, (Recorded & { intended: string | null })[]>;

function storedReview(
  { database }: Workspace,
  { item, scheme, name }: Dataset,
  asked: string | undefined,
): StoredReview {
  const begun = StoredReview.allOf(database, item.id);
  const inUse = begun.filter((review) => review.decisions().length > 0 || begun.length === 1);
  const known = asked
    ? begun.find(({ questionnaire }) => questionnaire.name === asked)
    : inUse.length === 1 && inUse[0];
  if (known) return known;
  const questionnaire = loadQuestionnaire(asked ?? PLAIN, scheme);
  const review = StoredReview.begin(database, item.id, questionnaire);
  if (digest(review.questionnaire) === digest(questionnaire)) return review;
  throw new UsageError(
    `The review of ${name} began with other questions under the name "${questionnaire.name}". Give the new ones another name.`,
  );
}

/** A dataset's review, as one command's options see it. */
export class Review {
  readonly dataset: Dataset;
  readonly stored: StoredReview;
  readonly reading: Reading;
  readonly reviewer: string;
  readonly queue: Queue;

  constructor(
    readonly workspace: Workspace,
    readonly options: ReviewOptions,
  ) {
    const { adjudicate, suspects, reviewer = process.env.USER || process.env.USERNAME || 'reviewer' } = options;
    if (reviewer === CONSENSUS && !adjudicate)
      throw new UsageError(`The name "${CONSENSUS}" is kept for --adjudicate.`);
    this.dataset = workspace.dataset(options.dataset);
    this.stored = storedReview(workspace, this.dataset, options.questionnaire);
    this.reviewer = adjudicate ? CONSENSUS : reviewer;
    this.queue = adjudicate ? 'disputes' : suspects ? 'suspects' : 'spot-check';

    const { questionnaire } = this.stored;
    const offered = Object.keys(questionnaire.labels);
    const own = this.dataset.scheme.name;
    const scheme = options.scheme ? loadScheme(options.scheme).name : offered.includes(own) ? own : offered[0]!;
    if (!offered.includes(scheme)) throw new UsageError(`--scheme: these questions give only ${offered.join(', ')}.`);
    this.reading = new Reading(questionnaire, scheme);
  }

  /** The same for the same samples, labels and questions. It ties a file of answers to its review. */
  get identity(): string {
    return digest([this.dataset.item.hash, this.stored.questionnaire]);
  }

  /** Whether the answers give labels that can be set against the dataset's own. */
  get sameScheme(): boolean {
    return this.reading.scheme === this.dataset.scheme.name;
  }

  decisionsBySample(): DecisionsBySample {
    return Map.groupBy(this.stored.decisions(), ({ sample }) => sample);
  }

  get isPrepared(): boolean {
    return this.queue === 'disputes' || this.stored.queue(this.queue) !== undefined;
  }

  /** Draws the queue's order, if this is its first use. */
  async prepare(work: Work): Promise<void> {
    const { stored, dataset, queue, options } = this;
    if (this.isPrepared) return;
    const ordered =
      queue === 'suspects'
        ? await (await import('../../review/suspects.js')).findSuspects(
            [...dataset.members()],
            dataset.scheme,
            options.seed,
            work,
          )
        : spotCheckOrder(stored.population(), options.seed).map(({ id }) => id);
    const ids = [...new Set(ordered)];
    stored.fixQueue(queue, ids.slice(0, LONGEST_QUEUE), ids.length);
  }

  /** The ids in the prepared queue, decided or not. */
  queued(count = this.options.count): string[] {
    if (this.queue !== 'disputes') return this.stored.queue(this.queue)!.ids.slice(0, count);
    const disputed = [...this.decisionsBySample()].filter(
      ([, decisions]) =>
        this.reading.settle(decisions.filter(({ reviewer }) => reviewer !== CONSENSUS)).kind === 'disputed',
    );
    return disputed.map(([id]) => id).slice(0, count);
  }

  /** From the spot check as far as anyone has taken it. A likely error counts only if the random order reached it too. */
  estimate(bySample: DecisionsBySample): ErrorEstimate | null {
    if (!this.sameScheme || Object.keys(this.dataset.item.details.labels).length === 0) return null;
    const { ids, size } = this.stored.queue('spot-check') ?? { ids: [], size: this.dataset.item.details.size };
    const isSpotChecked = (id: string): unknown =>
      bySample.get(id)?.some(({ queue, blind }) => queue === 'spot-check' && blind);
    let reached = ids.findLastIndex(isSpotChecked) + 1;
    while (reached > 0 && bySample.has(ids[reached] ?? '')) reached++;
    const findings = ids.slice(0, reached).map((id) => {
      const decisions = bySample.get(id);
      return decisions ? this.reading.findsError(decisions, decisions[0]!.intended) : null;
    });
    return estimateErrors(findings, size, this.options.tolerance);
  }
}
