import { Tally } from '../base/collections.js';
import { Random } from '../base/random.js';
import { type Member, type Origin, QUARANTINED } from './sample.js';

/** A sample must meet every criterion that is given, by any of its values. */
export interface Criteria {
  readonly label?: readonly string[];
  readonly topic?: readonly string[];
  readonly origin?: readonly Origin[];
  readonly tag?: readonly string[];
  /** Drop reasons. With any, it looks among the dropped samples and not the kept ones. */
  readonly dropped?: readonly string[];
  /** Words that the text must hold, in any order and case. */
  readonly search?: string;
  /** Lengths in characters. */
  readonly longerThan?: number;
  readonly noLongerThan?: number;
}

function searchable(text: string): string {
  return text.toLowerCase().replaceAll('’', "'");
}

/** Never true of a quarantined sample. */
export function matcherOf(criteria: Criteria): (member: Member) => boolean {
  const { label, topic, origin, tag, dropped, search = '', longerThan = -1, noLongerThan = Infinity } = criteria;
  const words = searchable(search).split(/\s+/).filter(Boolean);
  const allows = (wanted: readonly string[] | undefined, value: string | null): boolean =>
    !wanted?.length || (value !== null && wanted.includes(value));
  return (member) => {
    if (member.dropped === QUARANTINED) return false;
    if (dropped?.length ? !allows(dropped, member.dropped) : member.dropped !== null) return false;
    if (!allows(label, member.label) || !allows(topic, member.topic) || !allows(origin, member.origin)) return false;
    if (tag?.length && !member.tags.some((each) => tag.includes(each))) return false;
    if (member.text.length <= longerThan || member.text.length > noLongerThan) return false;
    const text = words.length > 0 ? searchable(member.text) : '';
    return words.every((word) => text.includes(word));
  };
}

/** Draws `count` positions at random, with the labels in their own proportions. A larger draw includes a smaller one. */
export function drawStratified(labels: readonly (string | null)[], count: number, seed: number): Set<number> {
  const totals = Tally.of(labels.map((label) => label ?? ''));
  const drawn = new Tally();
  const ranked = new Random(seed, 'select').shuffled(labels.keys()).map((position) => {
    const label = labels[position] ?? '';
    drawn.add(label);
    return { position, rank: (drawn.get(label)! - 0.5) / totals.get(label)! };
  });
  ranked.sort((one, other) => one.rank - other.rank);
  return new Set(ranked.slice(0, count).map(({ position }) => position));
}
