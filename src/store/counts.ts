import { sum, Tally } from '../base/collections.js';
import { holdsRealText, type Member } from '../corpus/sample.js';
import type { Scheme } from '../corpus/scheme.js';
import type { DatasetDetails } from './dataset.js';

function withoutZeros(tally: Tally): Record<string, number> {
  return Object.fromEntries([...tally].filter(([, count]) => count > 0));
}

/** A dataset's counts, from nothing or from earlier ones. */
export class Counts {
  readonly #labels: Tally;
  readonly #origins: Tally;
  readonly #topics: Tally;
  readonly #dropped: Tally;
  #realText: number;

  constructor(
    private readonly scheme: Scheme,
    earlier?: DatasetDetails,
  ) {
    this.#labels = new Tally(Object.entries(earlier?.labels ?? {}));
    this.#origins = new Tally(Object.entries(earlier?.origins ?? {}));
    this.#topics = new Tally(Object.entries(earlier?.topics ?? {}));
    this.#dropped = new Tally(Object.entries(earlier?.dropped ?? {}));
    this.#realText = earlier?.realText ?? 0;
  }

  add(member: Member, count = 1): void {
    if (member.dropped !== null) {
      this.#dropped.add(member.dropped, count);
      return;
    }
    this.#origins.add(member.origin, count);
    if (member.label !== null) this.#labels.add(member.label, count);
    if (member.topic !== null) this.#topics.add(member.topic, count);
    if (holdsRealText(member)) this.#realText += count;
  }

  details(): DatasetDetails {
    return {
      scheme: this.scheme,
      size: sum(this.#origins.values()),
      labels: withoutZeros(this.#labels),
      origins: withoutZeros(this.#origins),
      topics: withoutZeros(this.#topics),
      dropped: withoutZeros(this.#dropped),
      realText: this.#realText,
    };
  }
}
