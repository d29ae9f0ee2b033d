import { batches, Tally } from '../base/collections.js';
import type { Work } from '../base/work.js';
import type { Member } from '../corpus/sample.js';
import { collapseLabel, commonScheme, type Scheme } from '../corpus/scheme.js';

export interface Opinion {
  readonly label: string | null;
  readonly confidence: number | null;
}

/** A classifier or a language model. */
export interface Judge {
  readonly scheme: Scheme;
  predict(texts: readonly string[], work: Work): Promise<Opinion[]>;
}

export interface RelabelCounts {
  readonly agreed: number;
  readonly changed: number;
  /** Posts that the judge declined or was not sure enough of. They keep their labels. */
  readonly unjudged: number;
  /** For each old label, how many posts the judge gave each label, or left `unjudged`. */
  readonly verdicts: Readonly<Record<string, Readonly<Record<string, number>>>>;
}

/** As many as one of OpenAI's batches holds. */
const POSTS_AT_ONCE = 50_000;
const UNJUDGED = 'unjudged';

/** Gives members a judge's labels, under the coarser of the two schemes, and counts what changed. */
export class Relabeller {
  readonly scheme: Scheme;
  readonly #totals = { agreed: 0, changed: 0, unjudged: 0 };
  readonly #verdicts = new Map<string, Tally>();

  constructor(
    private readonly from: Scheme,
    private readonly judge: Judge,
    private readonly policy: { readonly minConfidence: number; readonly drop: boolean },
  ) {
    this.scheme = commonScheme([from, judge.scheme]);
  }

  async *relabel(members: Iterable<Member>, work: Work): AsyncGenerator<Member> {
    for (const batch of batches(members, POSTS_AT_ONCE)) {
      const texts = batch.filter(({ dropped }) => dropped === null).map(({ text }) => text);
      const opinions = await this.judge.predict(texts, work);
      let next = 0;
      for (const member of batch) {
        const collapsed = { ...member, label: member.label && collapseLabel(member.label, this.from, this.scheme) };
        yield member.dropped === null ? this.#apply(collapsed, opinions[next++]!) : collapsed;
      }
    }
  }

  counts(): RelabelCounts {
    const verdicts = Object.fromEntries([...this.#verdicts].map(([old, given]) => [old, given.toJSON()]));
    return { ...this.#totals, verdicts };
  }

  #apply(member: Member, { label, confidence }: Opinion): Member {
    const answer = label === null ? undefined : collapseLabel(label, this.judge.scheme, this.scheme);
    const given = answer === member.label || (confidence ?? 1) >= this.policy.minConfidence ? answer : undefined;
    const old = member.label ?? 'unlabelled';
    this.#verdicts.getOrInsertComputed(old, () => new Tally()).add(given ?? UNJUDGED);
    this.#totals[given === undefined ? 'unjudged' : given === member.label ? 'agreed' : 'changed']++;

    if (given === undefined) return { ...member, tags: [...member.tags, UNJUDGED] };
    if (given === member.label) return member;
    if (this.policy.drop && member.label !== null) return { ...member, dropped: 'judge-disagrees' };
    return { ...member, label: given, tags: [...member.tags, `relabelled:${old}`] };
  }
}
