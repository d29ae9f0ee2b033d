import { createChild, type Member, QUARANTINED } from '../corpus/sample.js';
import { isUnsafe } from '../filter/unsafe.js';
import type { Verdict } from './verdicts.js';

export interface Changes {
  /** Samples that the reviewers gave a label. */
  labelled: number;
  /** Those of them whose label is now another. */
  changed: number;
  edited: number;
  notBelievable: number;
  /** These two keep their labels. */
  disputed: number;
  cannotTell: number;
  /** Children that nobody reviewed, and that follow their parent's new label or drop. */
  inherited: number;
}

export interface Scope {
  /** Leaves out every sample that the reviewers gave no label. */
  readonly reviewedOnly: boolean;
  /** False when the verdicts are under another scheme than the members' labels. */
  readonly sameScheme: boolean;
}

function tagged(member: Member, tag: string): Member {
  return { ...member, tags: [...member.tags, tag] };
}

/** Applies verdicts to members, in the dataset's order, and counts what changes. */
export class Revision {
  readonly changes: Changes = {
    labelled: 0,
    changed: 0,
    edited: 0,
    notBelievable: 0,
    disputed: 0,
    cannotTell: 0,
    inherited: 0,
  };
  readonly #passedDown = new Map<string, Partial<Pick<Member, 'label' | 'dropped'>>>();

  constructor(
    private readonly verdicts: ReadonlyMap<string, Verdict>,
    private readonly scope: Scope,
  ) {}

  /** What a member becomes: an edited one is dropped and followed by its new wording. */
  revise(member: Member): Member[] {
    const verdict = member.dropped === null ? this.verdicts.get(member.id) : undefined;
    if (verdict?.kind === 'labelled') return this.#labelled(member, verdict.label, verdict.edit);
    const revised = this.#unlabelled(member, verdict?.kind);
    return this.scope.reviewedOnly ? [] : [revised];
  }

  #labelled(member: Member, label: string, edit: string | undefined): Member[] {
    const isChanged = this.scope.sameScheme && member.label !== null && label !== member.label;
    this.changes.labelled++;
    if (isChanged) this.changes.changed++;
    const tags = ['reviewed', ...(isChanged ? [`relabelled:${member.label}`] : [])];
    if (edit === undefined) {
      if (label !== member.label) this.#passedDown.set(member.id, { label });
      return [{ ...member, label, tags: [...member.tags, ...tags] }];
    }
    this.changes.edited++;
    const dropped = member.origin !== 'real' && isUnsafe(edit) ? QUARANTINED : null;
    const child = { ...createChild(member, edit, { source: 'review' }), label, tags, dropped };
    return this.scope.reviewedOnly ? [child] : [{ ...member, dropped: 'edited' }, child];
  }

  #unlabelled(member: Member, kind: Verdict['kind'] | undefined): Member {
    if (kind === 'not-believable') {
      this.changes.notBelievable++;
      this.#passedDown.set(member.id, { dropped: kind });
      return { ...member, dropped: kind };
    }
    if (kind === 'disputed' || kind === 'cannot-tell') {
      this.changes[kind === 'disputed' ? kind : 'cannotTell']++;
      return tagged(member, kind);
    }
    const inherited = this.scope.reviewedOnly ? undefined : this.#passedDown.get(member.parent ?? '');
    if (!inherited) return member;
    this.#passedDown.set(member.id, inherited);
    if (member.dropped !== null) return member;
    this.changes.inherited++;
    return tagged({ ...member, ...inherited }, 'follows-parent');
  }
}
