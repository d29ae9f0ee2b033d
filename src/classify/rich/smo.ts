import { breathe, type Work } from '../../base/work.js';
import { type SparseMatrix, squaredRowLength } from '../svm/sparse.js';
import type { Kernel } from './candidate.js';
import { kernelAgainst, kernelValue } from './kernel.js';

const TOLERANCE = 1e-3;
const MOST_STEPS_A_ROW = 100;
/** Stands in for a curvature that is not positive, which the sigmoid kernel can give. */
const LEAST_CURVATURE = 1e-12;

/**
 * Solves the hinge-loss SVM by sequential minimal optimisation with second-order choice of pairs (Fan, Chen and Lin,
 * 2005). A row's coefficient is its dual times its sign. Every kernel row that is used stays in memory.
 */
export async function solveKernelSvm(
  matrix: SparseMatrix,
  signs: readonly number[],
  costs: readonly number[],
  kernel: Kernel,
  work: Work,
): Promise<{ coefficients: Float64Array; bias: number }> {
  const problem = new PairDescent(matrix, signs, costs, kernel);
  for (let step = 0; step < MOST_STEPS_A_ROW * signs.length && problem.step(); step++) {
    if (step % 16 === 0) await breathe(work);
  }
  return { coefficients: problem.coefficients, bias: problem.bias() };
}

class PairDescent {
  readonly coefficients: Float64Array;
  /** Each row's sign less its margin without the bias. */
  readonly #residuals: Float64Array;
  readonly #floors: Float64Array;
  readonly #ceilings: Float64Array;
  readonly #diagonal: Float32Array;
  readonly #kernelRow: (row: number) => Float32Array;

  constructor(matrix: SparseMatrix, signs: readonly number[], costs: readonly number[], kernel: Kernel) {
    this.coefficients = new Float64Array(signs.length);
    this.#residuals = Float64Array.from(signs);
    this.#floors = Float64Array.from(signs, (sign, row) => Math.min(0, sign * costs[row]!));
    this.#ceilings = Float64Array.from(signs, (sign, row) => Math.max(0, sign * costs[row]!));
    this.#diagonal = Float32Array.from(signs, (_, row) => {
      const length = squaredRowLength(matrix, row);
      return kernelValue(kernel, length, 2 * length);
    });
    const compute = kernelAgainst(matrix, kernel);
    const kept: (Float32Array | undefined)[] = signs.map(() => undefined);
    this.#kernelRow = (row) => {
      kept[row] ??= compute(matrix, row);
      return kept[row];
    };
  }

  /** Raises one coefficient and lowers another by as much. False once no pair is worth it. */
  step(): boolean {
    const { coefficients } = this;
    const residuals = this.#residuals;
    const { rising, highest, lowest } = this.#extremes();
    if (!(highest - lowest >= TOLERANCE)) return false;
    const risingRow = this.#kernelRow(rising);
    let falling = -1;
    let bestGain = -1;
    let amount = 0;
    for (let row = 0; row < residuals.length; row++) {
      const slope = highest - residuals[row]!;
      if (slope <= 0 || coefficients[row]! <= this.#floors[row]!) continue;
      const curvature = Math.max(LEAST_CURVATURE, this.#diagonal[rising]! + this.#diagonal[row]! - 2 * risingRow[row]!);
      if (!((slope * slope) / curvature > bestGain)) continue;
      bestGain = (slope * slope) / curvature;
      falling = row;
      amount = slope / curvature;
    }
    if (falling < 0) return false;
    const [headroom, legroom] = [
      this.#ceilings[rising]! - coefficients[rising]!,
      coefficients[falling]! - this.#floors[falling]!,
    ];
    amount = Math.min(amount, headroom, legroom);
    // A bound is set exactly, since rounding would leave the row looking free.
    coefficients[rising] = amount === headroom ? this.#ceilings[rising]! : coefficients[rising]! + amount;
    coefficients[falling] = amount === legroom ? this.#floors[falling]! : coefficients[falling]! - amount;
    const fallingRow = this.#kernelRow(falling);
    for (let row = 0; row < residuals.length; row++) residuals[row]! -= amount * (risingRow[row]! - fallingRow[row]!);
    return true;
  }

  /** At the optimum every residual of a free row is the bias, and it lies between these two in any case. */
  bias(): number {
    const { highest, lowest } = this.#extremes();
    return (highest + lowest) / 2;
  }

  /** The highest residual among rows that can rise, with its row, and the lowest among those that can fall. */
  #extremes(): { rising: number; highest: number; lowest: number } {
    let rising = -1;
    let highest = -Infinity;
    let lowest = Infinity;
    for (let row = 0; row < this.#residuals.length; row++) {
      const residual = this.#residuals[row]!;
      if (residual < lowest && this.coefficients[row]! > this.#floors[row]!) lowest = residual;
      if (residual <= highest || this.coefficients[row]! >= this.#ceilings[row]!) continue;
      highest = residual;
      rising = row;
    }
    return { rising, highest, lowest };
  }
}
