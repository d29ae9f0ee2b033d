import { sum } from '../base/collections.js';
import type { Work } from '../base/work.js';
import type { Model } from '../providers/model.js';
import { formatDollars } from '../providers/prices.js';
import type { ModelRequest } from '../providers/provider.js';
import type { Call, Composed, Slot } from './attempt.js';
import { Composer, type Design } from './composer.js';
import { excerpt } from './examples.js';
import { Inspector } from './inspector.js';
import { Schedule } from './schedule.js';

const REPORT_EVERY_MS = 100;

export interface History {
  /** The run's stored calls, oldest first. */
  readonly calls: readonly Call[];
  /** Texts that no new post may copy, such as those of a dataset that is being extended. */
  readonly known: Iterable<string>;
}

/** Fills a design's cells. It takes the stored calls and yields new ones, for its caller to store. */
export class Generator {
  readonly schedule: Schedule;
  readonly #composer: Composer;
  readonly #inspector: Inspector;
  #attempts = 0;

  constructor(design: Design, attemptsPerPost: number, { calls, known }: History) {
    const { scheme, cells, pairs } = design;
    const anchorLabel = pairs ? scheme.labels.findLast(({ name }) => !scheme.atRisk.includes(name))?.name : undefined;
    this.schedule = new Schedule(cells, attemptsPerPost, anchorLabel);
    this.#inspector = new Inspector(design);
    const quoted = new Set<string>();
    this.#composer = new Composer(design, ({ id, text }) => {
      if (!quoted.has(id)) this.#inspector.remember(excerpt(text));
      quoted.add(id);
    });
    for (const text of known) this.#inspector.remember(text);
    for (const attempt of calls.flatMap(({ attempts }) => attempts)) {
      this.schedule.restore(attempt);
      if (attempt.outcome === 'accepted') this.#inspector.remember(attempt.text, attempt.group);
      if (attempt.outcome !== 'transport-error') this.#attempts++;
    }
  }

  /** The next request, unless no cell can take one now or the run has made `mostAttempts`. */
  next(mostAttempts = Infinity): { slots: Slot[]; composed: Composed } | undefined {
    const slots: Slot[] = [];
    while (slots.length < this.#composer.postsARequest && this.#attempts < mostAttempts) {
      const slot = this.schedule.take();
      if (!slot) break;
      slots.push(slot);
      this.#attempts++;
    }
    return slots.length > 0 ? { slots, composed: this.#composer.compose(slots) } : undefined;
  }

  async *calls(model: Model, work: Work, mostAttempts = Infinity): AsyncGenerator<Call> {
    const inFlight = new Map<string, { slots: Slot[]; composed: Composed }>();
    const nextRequest = (): ModelRequest | undefined => {
      const planned = this.next(mostAttempts);
      if (planned) inFlight.set(planned.composed.request.key, planned);
      return planned?.composed.request;
    };
    let report: NodeJS.Timeout | undefined;
    const reportNow = (): void => {
      clearTimeout(report);
      report = undefined;
      this.#report(model, work);
    };
    reportNow();
    try {
      for await (const reply of model.replies(nextRequest, work)) {
        const { slots, composed } = inFlight.get(reply.key)!;
        inFlight.delete(reply.key);
        const attempts = this.#inspector.inspect(slots, composed.request, reply);
        for (const [place, attempt] of attempts.entries()) this.schedule.settle(slots[place]!, attempt);
        yield { reply, revision: model.revision, attempts, ...composed };
        report ??= setTimeout(reportNow, REPORT_EVERY_MS);
      }
    } finally {
      reportNow();
    }
  }

  #report({ cost }: Model, work: Work): void {
    const { accepted, wanted, outcomes } = this.schedule;
    const cells = this.schedule
      .report()
      .map(({ topic, label, accepted, quota }) => ({ topic, label, accepted, quota }));
    const rejected = sum(outcomes.values()) - accepted;
    const detail = [rejected > 0 && `${rejected} rejected`, cost && formatDollars(cost)].filter(Boolean).join(', ');
    work.emit({ type: 'grid', cells, outcomes: outcomes.toJSON(), cost });
    work.emit({ type: 'progress', task: 'Generating', done: accepted, total: wanted, unit: 'posts', detail });
  }
}
