/** A plane for each label: its weights, then its bias. With two labels, one plane gives the odds of the second. */
export type LinearModel = readonly Float64Array[];

export function planeCount(labelCount: number): number {
  return labelCount === 2 ? 1 : labelCount;
}

export function marginOf(plane: Float64Array, row: Float32Array): number {
  // Four sums, since each addition has to wait for the one before it.
  let first = plane[row.length]!;
  let second = 0;
  let third = 0;
  let fourth = 0;
  let at = 0;
  for (; at + 3 < row.length; at += 4) {
    first += plane[at]! * row[at]!;
    second += plane[at + 1]! * row[at + 1]!;
    third += plane[at + 2]! * row[at + 2]!;
    fourth += plane[at + 3]! * row[at + 3]!;
  }
  for (; at < row.length; at++) first += plane[at]! * row[at]!;
  return first + second + third + fourth;
}

/** A log-odds score for each label. */
export function scoresOf(model: LinearModel, row: Float32Array): number[] {
  if (model.length > 1) return model.map((plane) => marginOf(plane, row));
  const half = marginOf(model[0]!, row) / 2;
  return [-half, half];
}

export function scaled(model: LinearModel, factor: number): LinearModel {
  return model.map((plane) => plane.map((weight) => factor * weight));
}

export function added(first: LinearModel, second: LinearModel): LinearModel {
  return first.map((plane, label) => plane.map((weight, at) => weight + second[label]![at]!));
}
