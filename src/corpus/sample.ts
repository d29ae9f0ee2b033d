import { toUSVString } from 'node:util';
import { digest } from '../base/digest.js';

export type Origin = 'real' | 'generated' | 'augmented';

/** Where a sample came from: a file and row, a prompt and reply, an augmenter, or a reviewer's edit. */
export interface Provenance {
  readonly source: string;
  readonly [detail: string]: unknown;
}

/** Immutable text. Its id is a hash of everything else. */
export interface Sample {
  readonly id: string;
  readonly text: string;
  readonly origin: Origin;
  readonly topic: string | null;
  readonly parent: string | null;
  /** The author, article, augmentation family or contrast pair. A split never divides a group. */
  readonly group: string;
  /** Ids of the real samples that this one derives from, as a descendant or through a prompt's examples. */
  readonly realAncestors: readonly string[];
  readonly provenance: Provenance;
}

/** A sample as one dataset holds it. */
export interface Member extends Sample {
  readonly label: string | null;
  readonly weight: number;
  /** Why the dataset leaves this sample out, or null when it is kept. */
  readonly dropped: string | null;
  readonly tags: readonly string[];
}

/** The drop reason that bars a sample, and its descendants, from every dataset for good. */
export const QUARANTINED = 'quarantined';

export type NewMember = Pick<Member, 'text' | 'origin' | 'provenance' | 'label'> & Partial<Omit<Member, 'id'>>;

/** Makes a sample and its membership. With no group given, the sample is a group of its own. */
export function createMember(fields: NewMember): Member {
  const { origin, provenance, label, group, topic = null, parent = null, realAncestors = [] } = fields;
  const { weight = 1, dropped = null, tags = [] } = fields;
  // Half of an emoji, as a cut leaves it, cannot be stored.
  const text = toUSVString(fields.text);
  const id = digest([text, origin, topic, parent, group, realAncestors, provenance]);
  return {
    id,
    text,
    origin,
    topic,
    parent,
    group: group ?? id,
    realAncestors,
    provenance,
    label,
    weight,
    dropped,
    tags,
  };
}

/** An edit of a sample. It inherits the label, topic, group and real-text ancestry. */
export function createChild(parent: Member, text: string, provenance: Provenance): Member {
  const { id, label, weight, topic, group } = parent;
  const realAncestors = realSourcesOf(parent);
  return createMember({
    text,
    origin: 'augmented',
    provenance,
    label,
    weight,
    topic,
    group,
    parent: id,
    realAncestors,
  });
}

/** The ids of the real samples whose words this sample may hold. */
export function realSourcesOf(sample: Sample): readonly string[] {
  return sample.origin === 'real' ? [sample.id] : sample.realAncestors;
}

export function holdsRealText(sample: Sample): boolean {
  return realSourcesOf(sample).length > 0;
}
