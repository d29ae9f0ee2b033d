/** The area under the ROC curve, for the samples as they are or for a resample's counts. NaN with only one class. */
export type AurocOf = (counts?: ArrayLike<number>) => number;

/** Sorts once, so that each resample costs one pass. Ties count half. */
export function prepareAuroc(positive: ArrayLike<boolean>, scores: ArrayLike<number>): AurocOf {
  const order = Uint32Array.from({ length: scores.length }, (_, sample) => sample).sort(
    (first, second) => scores[first]! - scores[second]!,
  );
  const isPositive = Uint8Array.from(order, (sample) => Number(positive[sample]));
  const endsTie = Uint8Array.from(order, (sample, rank) => Number(scores[sample] !== scores[order[rank + 1] ?? -1]));
  return (counts) => {
    let positives = 0;
    let negatives = 0;
    let tiedPositives = 0;
    let tiedNegatives = 0;
    let rightPairs = 0;
    for (let rank = 0; rank < order.length; rank++) {
      const count = counts ? counts[order[rank]!]! : 1;
      tiedPositives += count * isPositive[rank]!;
      tiedNegatives += count * (1 - isPositive[rank]!);
      if (!endsTie[rank]) continue;
      rightPairs += tiedPositives * (negatives + tiedNegatives / 2);
      positives += tiedPositives;
      negatives += tiedNegatives;
      tiedPositives = 0;
      tiedNegatives = 0;
    }
    return rightPairs / (positives * negatives);
  };
}

export function auroc(positive: ArrayLike<boolean>, scores: ArrayLike<number>): number {
  return prepareAuroc(positive, scores)();
}
