import { range } from '../../base/collections.js';
import type { Candidate, Hyperparameters, Kernel, SelectionMode, Weighting } from '../../classify/rich/candidate.js';
import { unitsOf } from '../../classify/rich/selection.js';

/** For each gene, the index of its value: a bit for each unit of features, and then the hyperparameters. */
export type Genome = readonly number[];

export interface SpaceSettings {
  readonly selection: SelectionMode;
  readonly kernels: readonly Kernel['kernel'][];
  readonly weightings: readonly Weighting[];
  /** False keeps the hyperparameters at LIBSVM's defaults. */
  readonly tuned: boolean;
  /** Whether the boundary may move, as a precision-recall front needs. */
  readonly shifts: boolean;
}

export interface Space {
  /** How many values each gene has. */
  readonly sizes: readonly number[];
  /** Every feature, at middling hyperparameters. */
  readonly start: Genome;
  decode(genome: Genome): Candidate;
}

export const UNTUNED: Hyperparameters = {
  kernel: 'linear',
  penalty: 1,
  gamma: 0,
  degree: 0,
  weighting: 'binary',
  shift: 0,
};

const powersOfFour = (lowestExponent: number): number[] => range(10).map((step) => 2 ** (lowestExponent + 2 * step));
const PENALTIES = powersOfFour(-6);
const GAMMAS = powersOfFour(-14);
const DEGREES = [2, 3, 4, 5];
const SHIFTS = range(17).map((step) => (step - 8) / 10);

export function spaceOf(
  { selection, kernels, weightings, tuned, shifts }: SpaceSettings,
  groupSizes: readonly number[],
): Space {
  const units = unitsOf(selection, groupSizes);
  const bits = selection === 'none' ? 0 : units.length;
  const bends = tuned && kernels.some((kernel) => kernel !== 'linear');
  const choices = {
    weighting: tuned ? weightings : [weightings.includes('binary') ? 'binary' : 'ratio'],
    kernel: tuned ? kernels : ['linear'],
    penalty: tuned ? PENALTIES : [1],
    gamma: bends ? GAMMAS : [0],
    degree: bends && kernels.includes('polynomial') ? DEGREES : [0],
    shift: shifts ? SHIFTS : [0],
  } satisfies { [Name in keyof Hyperparameters]: readonly Hyperparameters[Name][] };
  const genes = Object.entries<readonly (string | number)[]>(choices);
  const middling = new Map(Object.entries({ ...UNTUNED, weighting: 'ratio', gamma: 1 }));
  return {
    sizes: [...range(bits).map(() => 2), ...genes.map(([, values]) => values.length)],
    start: [
      ...range(bits).map(() => 1),
      ...genes.map(([name, values]) => Math.max(0, values.indexOf(middling.get(name)!))),
    ],
    decode(genome): Candidate {
      const chosen = {
        ...UNTUNED,
        ...Object.fromEntries(genes.map(([name, values], gene) => [name, values[genome[bits + gene]!]])),
      };
      // What the kernel does not use is zeroed, so that candidates which are the same look the same.
      return {
        ...chosen,
        gamma: chosen.kernel === 'linear' ? 0 : chosen.gamma,
        degree: chosen.kernel === 'polynomial' ? chosen.degree : 0,
        selection,
        units: units.filter((_, unit) => bits === 0 || genome[unit] === 1),
      };
    },
  };
}
