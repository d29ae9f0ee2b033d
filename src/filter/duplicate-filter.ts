import { fingerprintOf, NearDuplicateIndex } from '../corpus/near-duplicates.js';
import { cleanText } from '../text/clean.js';
import type { Filter, Verdict } from './filter.js';
import { hashOf } from './word-runs.js';

/** Keeps the first of each set of duplicates. It holds hashes and no text, so a million posts fit in memory. */
export function duplicateFilter(): Filter {
  const index = new NearDuplicateIndex();
  const kept = { groups: [] as number[], texts: [] as number[], labels: [] as number[], real: [] as boolean[] };
  const reasonOfDropped = new Map<string, string>();

  return {
    name: 'duplicates',
    judge({ member, ancestors }): Verdict | undefined {
      // Kept, these children would put one post's words in two groups, and so on both sides of a split.
      const inherited = ancestors.map(({ id }) => reasonOfDropped.get(id)).find(Boolean);
      if (inherited) return { drop: inherited };

      const print = fingerprintOf(cleanText(member.text));
      const [group, text, label] = [hashOf(member.group), hashOf(member.text), hashOf(member.label ?? '')];
      const real = member.origin === 'real';
      // Within a family only the very same text counts. A real post never gives way to a synthetic one.
      const isRival = (position: number): boolean =>
        (kept.groups[position] !== group || kept.texts[position] === text) && (kept.real[position]! || !real);
      const found = index.find(print, isRival);
      // Near twins with different labels show where the boundary lies.
      const match =
        !found || found.exact ? found : index.find(print, (other) => isRival(other) && kept.labels[other] === label);
      if (match) {
        const drop = match.exact ? 'duplicate' : 'near-duplicate';
        reasonOfDropped.set(member.id, drop);
        return { drop, tags: kept.labels[match.position] === label ? [] : ['label-conflict'] };
      }
      index.add(print);
      kept.groups.push(group);
      kept.texts.push(text);
      kept.labels.push(label);
      kept.real.push(real);
      return undefined;
    },
  };
}
