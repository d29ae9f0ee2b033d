import { digest } from '../../base/digest.js';
import type { Work } from '../../base/work.js';
import { createLearner } from '../../classify/learners.js';
import { type JobSettings, withJobs } from '../../jobs/open.js';
import type { Notebook } from '../../providers/provider.js';
import type { Materials } from './cell.job.js';
import { type Arm, type Cell, cellsOf } from './design.js';

/** For each arm and repeat, the label given to each test text. */
export type Predictions = readonly (readonly (readonly number[])[])[];

/** Trains every cell that the notebook does not hold yet, and notes each as it ends. */
export async function runCells(
  arms: readonly Arm[],
  materials: Materials,
  notebook: Notebook,
  jobSettings: JobSettings,
  work: Work,
): Promise<Predictions> {
  const cells = arms.map((arm) => cellsOf(arm, materials.design.repeats));
  // Quarantine can change a dataset between two starts, and cells from before it must not be kept.
  const content = digest([materials.real, materials.synthetic, materials.testTexts]);
  const keyOf = (cell: Cell): string => `cell-${digest([content, cell])}`;
  const answers = new Map(cells.flat().map((cell) => [cell, notebook.get<number[]>(keyOf(cell))]));
  const waiting = cells.flat().filter((cell) => !answers.get(cell));
  if (waiting.length > 0 && !jobSettings.queue) await prepareFeatures(materials, work);

  let done = answers.size - waiting.length;
  await withJobs<Cell, number[], unknown>('experiments/study/cell', materials, jobSettings, work, (jobs) =>
    Promise.all(
      waiting.map(async (cell) => {
        answers.set(cell, await jobs.run(cell));
        notebook.put(keyOf(cell), answers.get(cell));
        work.emit({ type: 'progress', task: 'Training', done: ++done, total: answers.size, unit: 'cells' });
      }),
    ),
  );
  return cells.map((repeats) => repeats.map((cell) => answers.get(cell)!));
}

/** Once, here, so that the threads only read them. */
async function prepareFeatures(
  { design, scheme, real, synthetic, testTexts, settings }: Materials,
  work: Work,
): Promise<void> {
  const texts = [...[real, ...synthetic].flat().map(({ text }) => text), ...testTexts];
  const learners = design.learners.map((spec) => createLearner(spec, settings));
  for (const learner of learners) await learner.check?.(work);
  for (const learner of learners) await learner.prepare?.(texts, scheme, work);
}
