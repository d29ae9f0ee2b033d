import { sum, Tally } from '../base/collections.js';
import { confusionOf, scoresOf } from '../stats/metrics.js';

/** What each reviewer said of one sample. */
export type Unit = ReadonlyMap<string, string>;

export interface PairAgreement {
  readonly reviewers: readonly [string, string];
  readonly shared: number;
  readonly agreement: number;
  /** Cohen's kappa. Null when both gave one label throughout, which leaves it undefined. */
  readonly kappa: number | null;
  /** The F-score of one reviewer against the other, which is the same both ways. */
  readonly f1: Readonly<Record<string, number>>;
}

function pairAgreement(reviewers: [string, string], shared: readonly Unit[]): PairAgreement {
  const labels = [...new Set(shared.flatMap((unit) => reviewers.map((name) => unit.get(name)!)))].sort();
  const [first, second] = reviewers.map((name) => shared.map((unit) => labels.indexOf(unit.get(name)!)));
  const { accuracy, perLabel } = scoresOf(confusionOf(first!, second!, labels.length));
  const byChance = sum(second!.map((label) => perLabel[label]!.support)) / shared.length ** 2;
  return {
    reviewers,
    shared: shared.length,
    agreement: accuracy,
    kappa: byChance === 1 ? null : (accuracy - byChance) / (1 - byChance),
    f1: Object.fromEntries(labels.map((label, index) => [label, perLabel[index]!.f1])),
  };
}

/** For each two reviewers who have a sample in common. */
export function pairAgreements(units: readonly Unit[]): PairAgreement[] {
  const reviewers = [...new Set(units.flatMap((unit) => [...unit.keys()]))].sort();
  return reviewers.flatMap((one, place) =>
    reviewers.slice(place + 1).flatMap((other) => {
      const shared = units.filter((unit) => unit.has(one) && unit.has(other));
      return shared.length > 0 ? [pairAgreement([one, other], shared)] : [];
    }),
  );
}

/** Krippendorff's alpha for nominal values, over any number of reviewers with gaps. Null where it is undefined. */
export function nominalAlpha(units: readonly Unit[]): number | null {
  const pairable = units.filter((unit) => unit.size > 1).map((unit) => [...unit.values()]);
  const unlikePairs = (values: readonly string[]): number =>
    (values.length ** 2 - sum([...Tally.of(values).values()].map((count) => count ** 2))) / (values.length - 1);
  const expected = unlikePairs(pairable.flat());
  return expected > 0 ? 1 - sum(pairable.map(unlikePairs)) / expected : null;
}
