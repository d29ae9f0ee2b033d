import { setImmediate } from 'node:timers/promises';
import { sum } from '../../base/collections.js';
import { type Member, QUARANTINED } from '../../corpus/sample.js';
import { type Criteria, matcherOf } from '../../corpus/selection.js';
import { MemberReader } from '../../store/browsing.js';
import type { Workspace } from '../../store/workspace.js';

export interface ViewCriteria extends Criteria {
  /** Only the samples with these ids. */
  readonly ids?: ReadonlySet<string>;
}

const MEMBERS_A_READ = 100;
const LONGEST_SLICE_MS = 4;

/** The samples of a dataset that meet some criteria, as `select` would take them. It holds their positions and no text. */
export class View {
  /** How many have been found so far. */
  count = 0;
  /** How many members have been looked at, of `total`. */
  searched = 0;
  /** Missing when every member is in the view. */
  readonly #positions?: Uint32Array;

  private constructor(
    private readonly reader: MemberReader,
    readonly total: number,
    private readonly hasDropped: boolean,
    private readonly criteria: ViewCriteria,
  ) {
    const narrowed = criteria.ids || Object.values(criteria).some((wanted) => wanted?.length);
    if (narrowed || hasDropped) this.#positions = new Uint32Array(total);
    else this.count = this.searched = total;
  }

  /** All the kept samples. */
  static of(workspace: Workspace, dataset: string): View {
    const { id, details } = workspace.dataset(dataset).item;
    const dropped = sum(Object.values(details.dropped));
    return new View(new MemberReader(workspace, id), details.size + dropped, dropped > 0, {});
  }

  /** A view of the same dataset, by these criteria alone. */
  narrowed(criteria: ViewCriteria): View {
    return new View(this.reader, this.total, this.hasDropped, criteria);
  }

  /** Searches in slices of a few milliseconds, and yields after each. Leaving the loop stops it. */
  async *search(): AsyncGenerator<void> {
    const matches = matcherOf(this.criteria);
    const { ids } = this.criteria;
    while (this.searched < this.total) {
      const until = performance.now() + LONGEST_SLICE_MS;
      while (this.searched < this.total && performance.now() < until) {
        for (const [offset, member] of this.reader.read(this.searched, MEMBERS_A_READ).entries()) {
          if ((ids?.has(member.id) ?? true) && matches(member)) this.#positions![this.count++] = this.searched + offset;
        }
        this.searched = Math.min(this.total, this.searched + MEMBERS_A_READ);
      }
      yield;
      await setImmediate();
    }
  }

  /** Nothing if the sample has been quarantined or removed since the search. */
  at(index: number): Member | undefined {
    if (index >= this.count) return undefined;
    return unlessQuarantined(this.reader.read(this.#positions?.[index] ?? index, 1)[0]);
  }

  parentOf({ parent }: Member): Member | undefined {
    return parent === null ? undefined : unlessQuarantined(this.reader.findAnywhere(parent));
  }
}

function unlessQuarantined(member: Member | undefined): Member | undefined {
  return member?.dropped === QUARANTINED ? undefined : member;
}
