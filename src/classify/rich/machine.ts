import { range } from '../../base/collections.js';
import type { Work } from '../../base/work.js';
import { type Hyperplane, marginOf, type SolverSettings, solveSvm } from '../svm/solver.js';
import { pickRows, type SparseMatrix } from '../svm/sparse.js';
import type { Hyperparameters, Kernel } from './candidate.js';
import { kernelAgainst } from './kernel.js';
import { solveKernelSvm } from './smo.js';

interface KernelMachine extends Kernel {
  readonly supports: SparseMatrix;
  readonly coefficients: Float32Array;
  readonly bias: number;
}

/** A trained SVM, as plain data. */
export type Machine = Hyperplane | KernelMachine;

/** Rows of weight 0 are not trained on. `settings` are for the linear solver. */
export async function trainMachine(
  matrix: SparseMatrix,
  positive: Uint8Array,
  weights: Float32Array,
  { kernel, gamma, degree, penalty, shift }: Hyperparameters,
  settings: SolverSettings,
  work: Work,
): Promise<Machine> {
  const signs = Array.from(positive, (isPositive) => 2 * isPositive - 1);
  const costs = Array.from(weights, (weight) => penalty * weight);
  if (kernel === 'linear') {
    const plane = await solveSvm(matrix, signs, costs, settings, work);
    return { weights: plane.weights, bias: plane.bias + shift };
  }
  const rows = range(signs.length).filter((row) => costs[row]! > 0);
  const picked = (values: readonly number[]): number[] => rows.map((row) => values[row]!);
  const shape = { kernel, gamma, degree };
  const { coefficients, bias } = await solveKernelSvm(
    pickRows(matrix, rows),
    picked(signs),
    picked(costs),
    shape,
    work,
  );
  const supports = pickRows(
    matrix,
    rows.filter((_, index) => coefficients[index] !== 0),
  );
  return { ...shape, supports, coefficients: Float32Array.from(coefficients.filter(Boolean)), bias: bias + shift };
}

/** Gives a row's margin: above 0 means at risk. */
export function marginsBy(machine: Machine): (matrix: SparseMatrix, row: number) => number {
  if ('weights' in machine) return (matrix, row) => marginOf(matrix, row, machine);
  const kernelRow = kernelAgainst(machine.supports, machine);
  return (matrix, row) =>
    kernelRow(matrix, row).reduce(
      (margin, value, support) => margin + value * machine.coefficients[support]!,
      machine.bias,
    );
}
