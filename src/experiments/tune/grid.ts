import type { Work } from '../../base/work.js';
import { type Candidate, SELECTION_MODES } from '../../classify/rich/candidate.js';
import { GROUPS } from '../../classify/rich/groups.js';
import type { Jobs } from '../../jobs/job.js';
import type { Folds, Trial } from './fold.job.js';
import { type Rates, ratesOf, totalOf } from './objectives.js';
import { ratesIn } from './results.js';
import { type Checkpoints, countsOf, type Searched, type SearchSettings, search, searchSpace } from './search.js';
import { UNTUNED } from './space.js';

export interface GridCell {
  readonly name: string;
  readonly candidate: Candidate;
  readonly crossValidated: Rates;
  readonly history: readonly number[];
  readonly search?: Pick<Searched, 'stopped' | 'candidates' | 'groupUse'>;
}

/** The paper's baseline: LIBSVM's default settings on binary word unigrams. */
const UNIGRAMS: Candidate = {
  ...UNTUNED,
  selection: 'group',
  units: [{ group: GROUPS.indexOf('W1'), part: 0, parts: 1 }],
};

/** The baseline, and then each selection mode without and with tuned hyperparameters. They share the time evenly. */
export async function searchGrid(
  folds: Folds,
  jobs: Jobs<Trial, Float32Array>,
  common: Omit<SearchSettings, 'selection' | 'tuned' | 'title'>,
  checkpoints: Checkpoints,
  work: Work,
): Promise<GridCell[]> {
  const baseline = await Promise.all(
    folds.fits.map(async (_, fold) => countsOf(folds, fold, await jobs.run({ candidate: UNIGRAMS, fold }))),
  );
  const cells: GridCell[] = [
    { name: 'unigrams', candidate: UNIGRAMS, crossValidated: ratesOf(totalOf(baseline)), history: [] },
  ];
  const grid = [false, true].flatMap((tuned) => SELECTION_MODES.map((selection) => ({ tuned, selection })));
  for (const [done, { tuned, selection }] of grid.entries()) {
    const name = `${selection === 'none' ? 'all features' : selection}${tuned ? ', tuned' : ''}`;
    const deadline = performance.now() + (common.deadline - performance.now()) / (grid.length - done);
    const settings = { ...common, tuned, selection, deadline, title: name };
    const { best, history, stopped, candidates, groupUse } = await search(folds, jobs, settings, checkpoints, work);
    const candidate = searchSpace(folds, settings).decode(best.genome);
    cells.push({ name, candidate, crossValidated: ratesIn(best), history, search: { stopped, candidates, groupUse } });
  }
  return cells;
}
