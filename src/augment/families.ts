import { batches, Tally } from '../base/collections.js';
import { breathe, type Work } from '../base/work.js';
import { createChild, type Member, QUARANTINED } from '../corpus/sample.js';
import type { ChildRule } from '../filter/checks.js';
import { isUnsafe } from '../filter/unsafe.js';
import { UNVOUCHED, verdictFault } from '../filter/verdict.js';
import type { Augmenter, Draft, Source } from './augmenter.js';
import { applyEdits } from './edits.js';
import type { Reader } from './reading.js';

export interface Plan {
  readonly augmenters: readonly Augmenter[];
  readonly copies: number;
  readonly filter: ChildRule;
  readonly reader: Reader;
  readonly parentsABatch: number;
  isParent(member: Member): boolean;
  /** True for a child that the dataset already holds, from an earlier augmentation. */
  isKnown(parent: string, text: string): boolean;
}

/** What became of one augmenter's work. */
export class Outcome {
  /** Children kept, with the unvouched among them. */
  children = 0;
  /** Children whose label the patterns do not bear out, as they did not the parent's. */
  unvouched = 0;
  /** Parents for which it had nothing new. */
  unchanged = 0;
  readonly dropped = new Tally();
}

/** Streams each member, followed by its children, kept and dropped. `outcomes` has one for each augmenter. */
export async function* families(
  members: Iterable<Member>,
  plan: Plan,
  outcomes: readonly Outcome[],
  work: Work,
): AsyncGenerator<Member[]> {
  for (const batch of batches(members, plan.parentsABatch)) {
    const parents = batch.filter(plan.isParent);
    const sources = parents.map(plan.reader.sourceOf);
    const proposals: Draft[][][] = [];
    for (const augmenter of plan.augmenters) proposals.push(await augmenter.propose(sources, plan.copies, work));

    let position = 0;
    for (const member of batch) {
      const family = [member];
      if (member === parents[position]) {
        const drafts = proposals.map((proposal) => proposal[position]!);
        family.push(...childrenOf(member, sources[position++]!, drafts, plan, outcomes));
      }
      yield family;
      await breathe(work);
    }
  }
}

function* childrenOf(
  parent: Member,
  source: Source,
  drafts: readonly Draft[][],
  { augmenters, filter, reader, isKnown }: Plan,
  outcomes: readonly Outcome[],
): Generator<Member> {
  const parentVerdict = drafts.some((own) => own.length > 0) ? reader.verdictOnParent(source) : null;
  const seen = new Set([parent.text]);
  for (const [index, { name, model }] of augmenters.entries()) {
    const outcome = outcomes[index]!;
    const sizeBefore = seen.size;
    for (const draft of drafts[index]!) {
      const text = applyEdits(parent.text, draft);
      if (seen.has(text) || isKnown(parent.id, text)) continue;
      seen.add(text);
      const verdict = reader.verdictOn(text);
      const drift = draft.some((edit) => edit.drifts) ? 'meaning-drift' : null;
      const dropped = isUnsafe(text) ? QUARANTINED : (verdictFault(filter, verdict, parentVerdict) ?? drift);
      const vouched = verdict !== null && verdict === source.atRisk;
      if (dropped) outcome.dropped.add(dropped);
      else outcome.children++;
      if (!dropped && !vouched) outcome.unvouched++;
      const child = createChild(parent, text, { source: 'augmenter', augmenter: name, model });
      yield { ...child, dropped, tags: vouched ? [] : [UNVOUCHED] };
    }
    if (seen.size === sizeBefore) outcome.unchanged++;
  }
}
