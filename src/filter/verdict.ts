import { remembering } from '../base/memo.js';
import type { Sample } from '../corpus/sample.js';
import type { Pack } from '../patterns/pack.js';
import { cleanText } from '../text/clean.js';
import type { ChildRule } from './checks.js';
import type { Filter, Verdict } from './filter.js';

/** The tag of a child whose label the patterns do not bear out. */
export const UNVOUCHED = 'unvouched';

/** Why a child must go, given whether the patterns match it and its parent. Null stands for no patterns, or no parent. */
export function verdictFault(rule: ChildRule, child: boolean | null, parent: boolean | null): string | null {
  if (rule === 'positive') return child ? null : 'pattern-negative';
  return rule === 'verdict' && parent !== null && child !== parent ? 'verdict-changed' : null;
}

/** Holds children to the patterns. Any other sample is at most tagged: dropping posts that lack keywords would teach keywords. */
export function verdictFilter(pack: Pack, atRisk: readonly string[], rule: ChildRule): Filter {
  const matches = remembering(
    (sample: Sample) => pack.test(cleanText(sample.text)),
    (sample) => sample.id,
  );
  return {
    name: 'verdict',
    judge({ member, ancestors: [parent] }): Verdict | undefined {
      const { origin, label, provenance } = member;
      // A reviewer's edit has been read by a person, who may have meant to change it.
      if (origin === 'real' || provenance.source === 'review') return undefined;
      const verdict = matches(member);
      const vouched = label !== null && verdict === atRisk.includes(label);
      if (origin === 'generated')
        return verdict && !vouched && label !== null ? { tags: ['pattern-conflict'] } : undefined;
      const drop = verdictFault(rule, verdict, parent ? matches(parent) : null);
      if (drop) return { drop };
      return vouched ? undefined : { tags: [UNVOUCHED] };
    },
  };
}
