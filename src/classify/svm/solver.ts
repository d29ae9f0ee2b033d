import { Random } from '../../base/random.js';
import { breathe, unwatched, type Work } from '../../base/work.js';
import { addRow, dotRow, type SparseMatrix, squaredRowLength } from './sparse.js';

export interface Hyperplane {
  readonly weights: Float32Array;
  readonly bias: number;
}

export interface SvmSolution extends Hyperplane {
  /** One for each row. Pass them as `start` to solve a similar problem in fewer passes. */
  readonly duals: Float64Array;
}

export interface SolverSettings {
  readonly seed: number;
  /** Stops when the projected gradients span less than this. The default is LIBLINEAR's. */
  readonly tolerance?: number;
  readonly start?: Float64Array;
  readonly mostPasses?: number;
}

export function marginOf(matrix: SparseMatrix, row: number, { weights, bias }: Hyperplane): number {
  return dotRow(matrix, row, weights) + bias;
}

/**
 * Minimises `(|w|² + b²) / 2 + Σ cost · max(0, 1 - sign · (w·x + b))²` by dual coordinate descent with shrinking
 * (Hsieh et al., ICML 2008). Signs are 1 or -1. A row's cost is C times its weight; a cost of 0 leaves the row out,
 * so the folds of a cross-validation can share one matrix.
 */
export async function solveSvm(
  matrix: SparseMatrix,
  signs: ArrayLike<number>,
  costs: ArrayLike<number>,
  { seed, tolerance = 0.1, start, mostPasses = 1000 }: SolverSettings,
  work: Work = unwatched,
): Promise<SvmSolution> {
  const descent = new DualDescent(matrix, Int8Array.from(signs), Float64Array.from(costs), start);
  const random = new Random(seed, 'svm');
  for (let pass = 0; pass < mostPasses; pass++) {
    if (descent.pass(random) <= tolerance && !descent.restoreRows()) break;
    await breathe(work);
  }
  return { weights: descent.weights, bias: descent.bias, duals: descent.duals };
}

class DualDescent {
  readonly weights: Float32Array;
  readonly duals: Float64Array;
  bias = 0;
  readonly #curvatures: Float64Array;
  /** The first `#active` of these are in play. The rest lie well outside the margin, and are set aside. */
  readonly #rows: Int32Array;
  #active: number;
  #setAsideAbove = Infinity;

  constructor(
    private readonly matrix: SparseMatrix,
    private readonly signs: Int8Array,
    private readonly costs: Float64Array,
    start?: Float64Array,
  ) {
    this.weights = new Float32Array(matrix.columnCount);
    this.duals = new Float64Array(signs.length);
    this.#curvatures = new Float64Array(signs.length);
    this.#rows = Int32Array.from(signs.keys()).filter((row) => costs[row]! > 0);
    this.#active = this.#rows.length;
    for (const row of this.#rows) {
      this.#curvatures[row] = squaredRowLength(matrix, row) + 1 + 0.5 / costs[row]!;
      if (start?.[row]) this.#setDual(row, start[row]);
    }
  }

  /** Updates each active row once, and returns the span of their projected gradients. */
  pass(random: Random): number {
    const rows = random.shuffleInPlace(this.#rows.subarray(0, this.#active));
    let highest = 0;
    let lowest = 0;
    for (let position = 0; position < this.#active; position++) {
      const row = rows[position]!;
      const dual = this.duals[row]!;
      const gradient = this.signs[row]! * marginOf(this.matrix, row, this) - 1 + (0.5 * dual) / this.costs[row]!;
      if (dual > 0 || gradient < 0) {
        highest = Math.max(highest, gradient);
        lowest = Math.min(lowest, gradient);
        this.#setDual(row, Math.max(0, dual - gradient / this.#curvatures[row]!));
      } else if (gradient > this.#setAsideAbove) {
        rows[position--] = rows[--this.#active]!;
        rows[this.#active] = row;
      }
    }
    this.#setAsideAbove = highest > 0 ? highest : Infinity;
    return highest - lowest;
  }

  /** Brings back the rows that were set aside, and says whether there were any. */
  restoreRows(): boolean {
    const any = this.#active < this.#rows.length;
    this.#active = this.#rows.length;
    this.#setAsideAbove = Infinity;
    return any;
  }

  #setDual(row: number, dual: number): void {
    const step = (dual - this.duals[row]!) * this.signs[row]!;
    this.duals[row] = dual;
    addRow(this.matrix, row, step, this.weights);
    this.bias += step;
  }
}
