import { range, Tally } from '../../base/collections.js';
import { labelsOf } from '../../corpus/scheme.js';
import { assignParts } from '../../corpus/splits.js';
import { type Calibration, calibrated, fitCalibration, type HeldOut } from '../calibration.js';
import type { Example, FitContext, TrainingData } from '../learner.js';
import { limitSynthetic, weightByLabel } from '../weights.js';
import { type Hyperplane, marginOf, type SvmSolution, solveSvm } from './solver.js';
import { rowCountOf, type SparseMatrix } from './sparse.js';

/** A calibrated SVM over any features. */
export interface LinearSvm {
  /** Each label against the rest. With two labels, only the second has one. */
  readonly planes: readonly Hyperplane[];
  readonly calibration: Calibration;
}

const FOLDS = 3;
/** Calibration has a number or two for each label, and more folds would only cost time. */
const ENOUGH_HELD_OUT = 10_000;
const FINAL_TOLERANCE = 0.05;
/** What calibration typically finds on real posts. */
const USUAL_SCALE = 2;
/** At full weight, a synthetic set drowns out the real posts beside it, and the mix can do worse than they do alone. */
const SYNTHETIC_WORTH = 75;
const FEWEST_REAL_A_LABEL = 10;

function labelScores(planes: readonly Hyperplane[], matrix: SparseMatrix, row: number): number[] {
  const margins = planes.map((plane) => marginOf(matrix, row, plane));
  return margins.length === 1 ? [-margins[0]!, margins[0]!] : margins;
}

export function linearProbabilities({ planes, calibration }: LinearSvm, matrix: SparseMatrix): number[][] {
  return range(rowCountOf(matrix)).map((row) => calibrated(labelScores(planes, matrix, row), calibration));
}

/** The matrix has a row for each example, and then one for each validation example. `penalty` is the SVM's C. */
export async function fitLinearSvm(
  matrix: SparseMatrix,
  data: TrainingData,
  penalty: number,
  context: FitContext,
): Promise<LinearSvm> {
  const { seed } = context;
  const { scheme, validation } = data;
  const examples = limitSynthetic(data.examples, SYNTHETIC_WORTH);
  const labels = labelsOf(scheme);
  const signs = (labels.length === 2 ? labels.slice(1) : labels).map((positive) =>
    examples.map(({ label }) => (label === positive ? 1 : -1)),
  );
  const solve = async (
    uses: (row: number) => boolean,
    starts: readonly SvmSolution[] = [],
    tolerance?: number,
  ): Promise<SvmSolution[]> => {
    const costs = examples.map(({ weight }, row) => (uses(row) ? penalty * weight : 0));
    const planes: SvmSolution[] = [];
    for (const [plane, planeSigns] of signs.entries()) {
      planes.push(await solveSvm(matrix, planeSigns, costs, { seed, tolerance, start: starts[plane]?.duals }, context));
    }
    return planes;
  };
  const scored = (planes: readonly Hyperplane[], { label, weight }: Example, row: number): HeldOut => ({
    scores: labelScores(planes, matrix, row),
    label: labels.indexOf(label),
    weight,
  });

  const heldOut: HeldOut[] = [];
  let planes: SvmSolution[] = [];
  const foldOf = assignParts(examples, new Array(FOLDS).fill(1), seed);
  const calibrates = calibratesOn(examples);
  // Each fold starts cold, so that it knows nothing of the rows that it scores.
  for (let fold = 0; fold < FOLDS && validation.length === 0 && heldOut.length < ENOUGH_HELD_OUT; fold++) {
    context.emit({ type: 'progress', task: 'Calibrating the SVM', done: fold, total: FOLDS, unit: 'folds' });
    if (!keepsEveryLabel(examples, (row) => foldOf[row] !== fold)) continue;
    planes = await solve((row) => foldOf[row] !== fold);
    examples.forEach((example, row) => {
      if (foldOf[row] === fold && calibrates(example)) heldOut.push(scored(planes, example, row));
    });
  }
  planes = await solve(() => true, planes, FINAL_TOLERANCE);
  for (const [index, example] of validation.entries()) heldOut.push(scored(planes, example, examples.length + index));

  const totals = weightByLabel(examples);
  const labelWeights = labels.map((label) => totals.get(label) ?? 0);
  return { planes, calibration: fitCalibration(heldOut, labelWeights, USUAL_SCALE) };
}

function keepsEveryLabel(examples: readonly Example[], uses: (row: number) => boolean): boolean {
  return weightByLabel(examples.filter((_, row) => uses(row))).size === weightByLabel(examples).size;
}

/** Synthetic text is easier than real text, so in a mix only the real part calibrates, if there is enough of it. */
function calibratesOn(examples: readonly Example[]): (example: Example) => boolean {
  const real = Tally.of(examples.filter((example) => example.real).map(({ label }) => label));
  const isEnough = examples.every(({ label }) => (real.get(label) ?? 0) >= FEWEST_REAL_A_LABEL);
  return (example) => example.real || !isEnough;
}
