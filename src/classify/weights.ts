import { sum, Tally } from '../base/collections.js';
import type { Member, Sample } from '../corpus/sample.js';
import { collapseLabel, type Scheme } from '../corpus/scheme.js';
import type { Example } from './learner.js';

/** The labelled members, with their labels put under the scheme `to`. Each has only its own weight so far. */
export function toExamples(members: readonly Member[], from: Scheme, to: Scheme): Example[] {
  const byId = new Map(members.map((member) => [member.id, member]));
  return members.flatMap((member) => {
    const { text, label, weight, group } = member;
    if (label === null || weight <= 0) return [];
    return { text, label: collapseLabel(label, from, to), weight, group, real: descendsFromReal(member, byId) };
  });
}

/** Real ancestors alone do not tell: a generated post has them too when its prompt showed real examples. */
function descendsFromReal(sample: Sample, byId: ReadonlyMap<string, Sample>): boolean {
  if (sample.origin !== 'augmented') return sample.origin === 'real';
  const parent = byId.get(sample.parent ?? '');
  if (parent) return descendsFromReal(parent, byId);
  return sample.realAncestors.some((id) => id === sample.parent || id === sample.group);
}

export function weightByLabel(examples: readonly Pick<Example, 'label' | 'weight'>[]): Tally {
  const totals = new Tally();
  for (const { label, weight } of examples) totals.add(label, weight);
  return totals;
}

/**
 * Gives every label the same total weight, and each at-risk label `cost` times that. The grand total stays as it was,
 * so neither changes how strongly a learner is regularised. Weighing again replaces the earlier balance and cost.
 */
export function weighClasses<Weighted extends Pick<Example, 'label' | 'weight'>>(
  examples: readonly Weighted[],
  scheme: Scheme,
  cost = 1,
): Weighted[] {
  const totals = weightByLabel(examples);
  const costOf = (label: string): number => (scheme.atRisk.includes(label) ? cost : 1);
  const unit = sum(totals.values()) / sum([...totals.keys()].map(costOf));
  return examples.map((example) => ({
    ...example,
    weight: (example.weight * unit * costOf(example.label)) / totals.get(example.label)!,
  }));
}

/**
 * Where real examples cover every label, the synthetic ones together weigh no more than `worth` average posts. Each
 * label keeps its share of the weight, so balance and cost stand.
 */
export function limitSynthetic(examples: readonly Example[], worth: number): readonly Example[] {
  const before = weightByLabel(examples);
  const real = examples.filter((example) => example.real);
  const factor = worth / (examples.length - real.length);
  if (factor >= 1 || weightByLabel(real).size < before.size) return examples;
  const limited = examples.map((example) => (example.real ? example : { ...example, weight: example.weight * factor }));
  const after = weightByLabel(limited);
  const shrinkage = (real.length + worth) / examples.length;
  return limited.map((example) => ({
    ...example,
    weight: (example.weight * shrinkage * before.get(example.label)!) / after.get(example.label)!,
  }));
}
