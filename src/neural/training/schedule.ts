export interface Schedule {
  readonly learningRate: number;
  readonly warmUpSteps: number;
  readonly steps: number;
}

/** The rate once `done` steps are done: up in a line through the warm-up, then down in a line to nothing. */
export function rateAfter(done: number, { learningRate, warmUpSteps, steps }: Schedule): number {
  return learningRate * (done < warmUpSteps ? done / warmUpSteps : (steps - done) / (steps - warmUpSteps));
}
