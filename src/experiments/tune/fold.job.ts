import { unwatched, type Work } from '../../base/work.js';
import type { Candidate } from '../../classify/rich/candidate.js';
import { designOf } from '../../classify/rich/design.js';
import { marginsBy, trainMachine } from '../../classify/rich/machine.js';
import { MatrixBuilder } from '../../classify/rich/matrix.js';
import type { Fitted, Table } from '../../classify/rich/prepare.js';
import { unitsOf } from '../../classify/rich/selection.js';
import { solveSvm } from '../../classify/svm/solver.js';
import type { SparseMatrix } from '../../classify/svm/sparse.js';
import { UNTUNED } from './space.js';

/** What every job of a search draws on. It holds numbers only, and no text or word. */
export interface Folds {
  readonly table: Table;
  readonly fits: readonly Fitted[];
  readonly positive: Uint8Array;
  readonly weights: Float32Array;
  readonly foldOf: Uint16Array;
  readonly seed: number;
  /** True to take no shortcut. */
  readonly plain: boolean;
}

export interface Trial {
  readonly candidate: Candidate;
  readonly fold: number;
}

/** Held-out labels settle long before the solver does. */
const QUICK_SOLVER = { tolerance: 0.5, mostPasses: 25 };

/** Trains a candidate without one fold, and returns the margins of that fold's posts, in order. */
export default function setUp(folds: Folds, work: Work = unwatched): (trial: Trial) => Promise<Float32Array> {
  const { table, fits, positive, weights, foldOf, seed, plain } = folds;
  const builder = new MatrixBuilder();
  const matrixOf = ({ candidate, fold }: Trial): SparseMatrix =>
    builder.build(table, fits[fold]!.numbers, designOf(table, fits[fold]!, candidate).design);
  const trainingWeights = (fold: number): Float32Array =>
    weights.map((weight, row) => (foldOf[row] === fold ? 0 : weight));

  // Every warm start is from the fold's solution with all features, so no result depends on which jobs came before.
  const references = new Map<number, Float64Array>();
  const warmStart = async ({
    candidate: { kernel, weighting, penalty },
    fold,
  }: Trial): Promise<Float64Array | undefined> => {
    if (kernel !== 'linear' || weighting !== 'ratio') return undefined;
    if (!references.has(fold)) {
      const everything = {
        ...UNTUNED,
        weighting,
        selection: 'none',
        units: unitsOf('none', fits[fold]!.groupSizes),
      } as const;
      const signs = Int8Array.from(positive, (isPositive) => 2 * isPositive - 1);
      const { duals } = await solveSvm(
        matrixOf({ candidate: everything, fold }),
        signs,
        trainingWeights(fold),
        { seed },
        work,
      );
      references.set(fold, duals);
    }
    return references.get(fold)!.map((dual) => dual * Math.min(penalty ** 0.75, 2));
  };

  return async (trial) => {
    const settings = plain ? { seed } : { seed, ...QUICK_SOLVER, start: await warmStart(trial) };
    const matrix = matrixOf(trial);
    const margin = marginsBy(
      await trainMachine(matrix, positive, trainingWeights(trial.fold), trial.candidate, settings, work),
    );
    const held = [...foldOf.keys()].filter((row) => foldOf[row] === trial.fold);
    return Float32Array.from(held, (row) => margin(matrix, row));
  };
}
