import { range } from '../../base/collections.js';
import { formatCount } from '../../base/display.js';
import type { Work } from '../../base/work.js';
import { GROUPS } from '../../classify/rich/groups.js';
import type { Jobs } from '../../jobs/job.js';
import { confusionOf, mean } from '../../stats/metrics.js';
import { type Evolution, evolve, type Generation } from './evolve.js';
import type { Folds, Trial } from './fold.job.js';
import { type Counts, FITNESSES, frontOf, type Individual, ranked } from './objectives.js';
import { type Judge, Race } from './race.js';
import { type Space, type SpaceSettings, spaceOf } from './space.js';

export const FOLD_JOB = 'experiments/tune/fold';

export interface Checkpoints {
  get<Value>(key: string): Value | undefined;
  put(key: string, value: unknown): void;
}

export interface SearchSettings extends Evolution, Omit<SpaceSettings, 'shifts'> {
  /** A time on the clock of `performance.now`. */
  readonly deadline: number;
  /** Names its progress and curves. */
  readonly title: string;
}

export interface Searched {
  /** By fitness, or for a front by F1. */
  readonly best: Individual;
  readonly front: readonly Individual[];
  readonly stopped: 'converged' | 'generations' | 'time';
  readonly candidates: number;
  /** For each generation, the best fitness so far, or the area under the front. */
  readonly history: readonly number[];
  /** For each group, the mean share of its genes that are on in the best tenth of the last generation. */
  readonly groupUse: Readonly<Record<string, number>>;
}

class TimeUp extends Error {}

/** Strata are counted on a typical fold, and each fold then cuts its own ranking into that many. */
export function searchSpace(
  { fits }: Folds,
  settings: Pick<SearchSettings, (keyof SpaceSettings & keyof SearchSettings) | 'fitness'>,
): Space {
  const sizes = range(GROUPS.length).map((group) => Math.round(mean(fits.map(({ groupSizes }) => groupSizes[group]!))));
  return spaceOf({ ...settings, shifts: settings.fitness === 'pareto' }, sizes);
}

export async function search(
  folds: Folds,
  jobs: Jobs<Trial, Float32Array>,
  settings: SearchSettings,
  checkpoints: Checkpoints,
  work: Work,
): Promise<Searched> {
  const { fitness, title, deadline } = settings;
  const space = searchSpace(folds, settings);
  const generations: Generation[] = [];
  const report = (): void => {
    const best = generations.at(-1)?.attainment.toFixed(4);
    const detail = `${formatCount(race.candidates)} candidates${best ? `, best ${FITNESSES[fitness].title} ${best}` : ''}`;
    work.emit({
      type: 'progress',
      task: title,
      done: generations.length,
      total: settings.generations,
      unit: 'generations',
      detail,
    });
  };
  const judge: Judge = async (trial, key) => {
    const stored = checkpoints.get<Counts>(key);
    if (stored) return stored;
    // Until one candidate has finished there is nothing to return, so the clock cannot stop the first.
    const margins = await (race.finishers.size === 0 ? jobs.run(trial) : before(deadline, () => jobs.run(trial)));
    const counts = countsOf(folds, trial.fold, margins);
    checkpoints.put(key, counts);
    report();
    return counts;
  };
  const race: Race = new Race(space, judge, { folds: folds.fits.length, fitness, plain: folds.plain });

  let stopped: Searched['stopped'] = 'generations';
  try {
    for await (const generation of evolve(space, race, settings)) {
      generations.push(generation);
      work.emit({ type: 'point', curve: `fitness: ${title}`, x: generation.number, y: generation.attainment });
      report();
      if (generation.converged) stopped = 'converged';
    }
  } catch (error) {
    if (!(error instanceof TimeUp)) throw error;
    stopped = 'time';
  }
  const finishers = [...race.finishers.values()];
  const best = ranked(finishers, fitness === 'pareto' ? 'f1' : fitness)[0]!;
  const elite = generations.at(-1)?.population.slice(0, Math.ceil(settings.population / 10)) ?? [best];
  return {
    best,
    front: fitness === 'pareto' ? frontOf(finishers) : [],
    stopped,
    candidates: race.candidates,
    history: generations.map(({ attainment }) => attainment),
    groupUse: groupUseOf(elite, space),
  };
}

/** The longest delay that a timer takes. */
const LONGEST_WAIT_MS = 2 ** 31 - 1;

async function before<Result>(deadline: number, start: () => Promise<Result>): Promise<Result> {
  const left = deadline - performance.now();
  if (left <= 0) throw new TimeUp();
  if (left > LONGEST_WAIT_MS) return start();
  let timer: NodeJS.Timeout | undefined;
  const timeUp = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new TimeUp()), left);
  });
  return Promise.race([start(), timeUp]).finally(() => clearTimeout(timer));
}

export function countsOf({ positive, foldOf }: Folds, fold: number, margins: Float32Array): Counts {
  const truth = positive.filter((_, row) => foldOf[row] === fold);
  const [others, atRisk] = confusionOf(
    truth,
    margins.map((margin) => Number(margin > 0)),
    2,
  );
  return { found: atRisk![1]!, missed: atRisk![0]!, falseAlarms: others![1]!, cleared: others![0]! };
}

export function groupUseOf(individuals: readonly Individual[], space: Space): Record<string, number> {
  const use = GROUPS.map(() => 0);
  for (const { genome } of individuals) {
    for (const { group, parts } of space.decode(genome).units) use[group]! += 1 / parts / individuals.length;
  }
  return Object.fromEntries(GROUPS.map((name, group) => [name, Number(use[group]!.toFixed(6))]));
}
