import type { z } from 'zod';
import { Tally } from '../../base/collections.js';
import { digest } from '../../base/digest.js';
import { UsageError } from '../../base/errors.js';
import { holdsRealText } from '../../corpus/sample.js';
import { compare } from '../../evaluate/evaluation.js';
import type { Trial } from '../../experiments/tune/fold.job.js';
import { choiceOf, curveOf, ratesIn, type TunedDetails, type Tuning } from '../../experiments/tune/results.js';
import { FOLD_JOB, groupUseOf, type Searched, search, searchSpace } from '../../experiments/tune/search.js';
import { calibrationScale } from '../../experiments/tune/task.js';
import { answer, ratesOn } from '../../experiments/tune/unseen.js';
import { withJobs } from '../../jobs/open.js';
import { checkClassifierName, publishClassifier } from '../classifiers/publish.js';
import type { StepContext } from '../core/step.js';
import { loadTuningData, type TuningData } from './data.js';
import type { tuneOptions } from './index.js';

export { summariseTuning as present } from '../../experiments/tune/summary.js';

type Options = z.output<typeof tuneOptions>;
type Outcome = Omit<Searched, 'groupUse'>;

export async function run(options: Options, context: StepContext): Promise<Tuning> {
  const { name, fitness, seed, minutes = Infinity } = options;
  const deadline = performance.now() + minutes * 60_000;
  checkClassifierName(name);
  const picked = options.pick === undefined ? undefined : pickPoint(options.pick, options, context);
  const data = await loadTuningData(options, context);
  const { task, folds, all, searched, unseen } = data;
  const settings = {
    ...options,
    fitness: picked ? 'pareto' : fitness,
    tuned: true,
    deadline,
    title: 'Searching',
  } as const;
  const { best, front, stopped, candidates, history } =
    picked ??
    (await withJobs<Trial, Float32Array, Outcome>(FOLD_JOB, folds, options, context, (jobs) =>
      search(folds, jobs, settings, context.run.records, context),
    ));

  const space = searchSpace(folds, settings);
  const candidate = space.decode(best.genome);
  const scale = await calibrationScale(folds, candidate, context);
  const tested = await (await task.trainer(searched, context))(candidate, scale);
  const sheet = await answer([tested.classifier], unseen, task.scheme, context);
  const { classifiers, baselines } = await compare([name], sheet, seed, context);
  const final = all.length > searched.length ? await (await task.trainer(all, context))(candidate, scale) : tested;

  const tuning: Tuning = {
    name,
    fitness: settings.fitness,
    chosen: choiceOf(candidate),
    crossValidated: { n: searched.length, ...ratesIn(best) },
    unseen: { ...classifiers[0]!, ...ratesOn(sheet), n: sheet.total, dataset: options.test ?? null },
    baselines,
    stopped,
    candidates,
    history,
    front: picked ? [] : front,
    groups: groupUseOf([best], space),
    influences: final.influences,
    size: all.length,
  };
  await publishClassifier(name, final.classifier, detailsOf(tuning, data, options, context), data.seen, context);
  return tuning;
}

function spaceKey(options: Options, { workspace: { items } }: StepContext): string {
  const { dataset, test, background, selection, kernels, weightings, leastGain, folds, seed } = options;
  const inputs = [dataset, test, background].map((name) => name && items.get(name).hash);
  return digest([inputs, selection, kernels, weightings, leastGain, folds, seed]);
}

function pickPoint(pick: string, options: Options, context: StepContext): Outcome {
  const [source = '', point] = pick.split(':');
  const { tuning, space } = context.workspace.items.get<Partial<TunedDetails>>(source, 'classifier').details;
  if (!tuning?.front.length) throw new UsageError(`"${source}" has no front. Make one with \`tune --fitness pareto\`.`);
  const best = tuning.front[Number(point) - 1];
  if (!best) throw new UsageError(`The front of "${source}" has the points 1 to ${tuning.front.length}.`);
  if (space !== spaceKey(options, context)) {
    throw new UsageError(`--pick needs the same dataset, seed and options as the search that made "${source}".`);
  }
  return { ...tuning, best };
}

function detailsOf(
  tuning: Tuning,
  { task, all, background }: TuningData,
  options: Options,
  context: StepContext,
): TunedDetails {
  const realText = [...all, ...background].filter(holdsRealText).length;
  const front = tuning.front.map(({ recall, precision }) => ({ x: recall, y: precision }));
  return {
    scheme: task.scheme,
    learner: 'tune',
    rules: {},
    holdsRealText: realText > 0,
    training: {
      datasets: [options.dataset],
      size: all.length,
      labels: Tally.of(all.map(({ label }) => label)).toJSON(),
      origins: Tally.of(all.map(({ origin }) => origin)).toJSON(),
      realText,
      cost: 1,
      seed: options.seed,
      adaptation:
        options.background === undefined ? undefined : { dataset: options.background, size: background.length },
    },
    tuning,
    curves: {
      'fitness by generation': curveOf(tuning.history),
      ...(front.length > 0 && { 'precision by recall': front }),
    },
    space: spaceKey(options, context),
  };
}
