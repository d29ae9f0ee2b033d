import { unwatched } from '../../base/work.js';
import { decide } from '../../classify/decide.js';
import type { Example, LearnerSettings } from '../../classify/learner.js';
import { createLearner } from '../../classify/learners.js';
import { weighClasses, weightByLabel } from '../../classify/weights.js';
import { labelsOf, type Scheme } from '../../corpus/scheme.js';
import type { JobHandler } from '../../jobs/job.js';
import { type Cell, type Design, draw } from './design.js';

/** What every cell of a study draws on. */
export interface Materials {
  readonly design: Design;
  readonly scheme: Scheme;
  readonly real: readonly Example[];
  /** In the order of the design's synthetic sets. */
  readonly synthetic: readonly (readonly Example[])[];
  readonly testTexts: readonly string[];
  readonly cost: number;
  readonly settings: LearnerSettings;
}

/** A cell's posts. A mix gets the start of its control's draw: all of it, unless the synthetic set has used real labels. */
export function examplesOf(cell: Cell, { design, real, synthetic }: Materials): Example[] {
  const set = design.synthetic.findIndex(({ name }) => name === cell.synthetic);
  const whole = synthetic[set] ?? [];
  const unspent = cell.realSize - (design.synthetic[set]?.realLabelsSpent ?? 0);
  return [
    ...(unspent > 0 ? draw(real, cell.realSize, cell.repeat, design.seed).slice(0, unspent) : []),
    ...(cell.syntheticSize === whole.length ? whole : draw(whole, cell.syntheticSize, cell.repeat, design.seed)),
  ];
}

/** Trains a cell's classifier, and returns its label for each test text. */
export default function setUp(materials: Materials): JobHandler<Cell, number[]> {
  const { design, scheme, real, testTexts, cost, settings } = materials;
  const learners = new Map(
    design.learners.map((spec) => [spec, createLearner(spec, { ...settings, keepCounts: true })]),
  );
  const unlabelled = design.adapted ? real.map(({ text }) => text) : [];
  return async (cell) => {
    const examples = weighClasses(examplesOf(cell, materials), scheme, cost);
    // A small draw may miss a rare label altogether. That is what so few posts buy.
    if (weightByLabel(examples).size === 1) return testTexts.map(() => labelsOf(scheme).indexOf(examples[0]!.label));
    const context = { ...unwatched, seed: design.seed + cell.repeat };
    const classifier = await learners.get(cell.learner)!.fit({ scheme, examples, validation: [], unlabelled }, context);
    return (await classifier.probabilities(testTexts, context)).map((row) => decide(row, scheme).label);
  };
}
