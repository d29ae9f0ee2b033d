import { sum, Tally } from '../base/collections.js';
import { remembering } from '../base/memo.js';
import { type Member, QUARANTINED, type Sample } from '../corpus/sample.js';
import type { Filter, FindSample } from './filter.js';

export const UNLABELLED = 'unlabelled';

/** What one check dropped for one reason. A check that dropped nothing has one stage, with no reason. */
export interface Stage {
  readonly check: string;
  readonly reason: string | null;
  readonly dropped: number;
  readonly labels: Readonly<Record<string, number>>;
  readonly left: number;
}

/** Passes members through filters in turn, and counts what went where. */
export class Funnel {
  /** The labels of the members that came in as kept. */
  readonly entered = new Tally();
  /** The tags of the members that were kept. */
  readonly tags = new Tally();
  /** For each filter, the labels dropped for each reason. */
  readonly #drops: readonly Map<string, Tally>[];
  readonly #findSample: FindSample;

  constructor(
    private readonly filters: readonly Filter[],
    findSample: FindSample,
  ) {
    this.#drops = filters.map(() => new Map());
    this.#findSample = remembering(findSample);
  }

  /** The member as the filtered dataset holds it. */
  pass(member: Member): Member {
    if (member.dropped === QUARANTINED) return member;
    const candidate = { member, ancestors: this.#ancestorsOf(member) };
    // A dropped sample can be taken back later, so it must still pass the first filter, which quarantines.
    if (member.dropped !== null)
      return { ...member, dropped: this.filters[0]!.judge(candidate)?.drop ?? member.dropped };

    const label = member.label ?? UNLABELLED;
    this.entered.add(label);
    let { tags } = member;
    for (const [index, filter] of this.filters.entries()) {
      const verdict = filter.judge(candidate);
      if (verdict?.tags) tags = [...new Set([...tags, ...verdict.tags])];
      const reason = verdict?.drop;
      // Someone took this sample back from that very drop.
      if (!reason || (reason !== QUARANTINED && tags.includes(`restored:${reason}`))) continue;
      const drops = this.#drops[index]!;
      drops.getOrInsertComputed(reason, () => new Tally()).add(label);
      return { ...member, tags, dropped: reason };
    }
    for (const tag of tags) this.tags.add(tag);
    return tags === member.tags ? member : { ...member, tags };
  }

  stages(): Stage[] {
    let left = sum(this.entered.values());
    return this.filters.flatMap(({ name }, index) => {
      const drops: [string | null, Tally][] = [...this.#drops[index]!];
      return (drops.length > 0 ? drops : [[null, new Tally()] as const]).map(([reason, labels]) => {
        const dropped = sum(labels.values());
        left -= dropped;
        return { check: name, reason, dropped, labels: labels.toJSON(), left };
      });
    });
  }

  #ancestorsOf({ parent }: Sample): Sample[] {
    const found = parent === null ? undefined : this.#findSample(parent);
    return found ? [found, ...this.#ancestorsOf(found)] : [];
  }
}
