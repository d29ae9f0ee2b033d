import type { z } from 'zod';
import { Random } from '../../base/random.js';
import type { Classifier } from '../../classify/learner.js';
import { createLearner } from '../../classify/learners.js';
import { predict } from '../../classify/predict.js';
import { weighClasses } from '../../classify/weights.js';
import { compare } from '../../evaluate/evaluation.js';
import { learningCurve, MOST_NEGATIVES, pairTests, skewTest } from '../../experiments/tune/analyses.js';
import type { Trial } from '../../experiments/tune/fold.job.js';
import { type GridCell, searchGrid } from '../../experiments/tune/grid.js';
import { FITNESSES } from '../../experiments/tune/objectives.js';
import { type Analysis, choiceOf, curveOf } from '../../experiments/tune/results.js';
import { FOLD_JOB } from '../../experiments/tune/search.js';
import { answer, countsOn, ratesOn } from '../../experiments/tune/unseen.js';
import { withJobs } from '../../jobs/open.js';
import { indexOfLargest } from '../../stats/metrics.js';
import { withoutOverlap } from '../classifiers/seen.js';
import type { StepContext } from '../core/step.js';
import { loadTuningData, type TuningData } from './data.js';
import type { analyseOptions } from './index.js';

export { summariseAnalysis as present } from '../../experiments/tune/summary.js';

type Options = z.output<typeof analyseOptions>;

export async function run(options: Options, context: StepContext): Promise<Analysis> {
  const { name, dataset, fitness, seed, minutes = Infinity } = options;
  const { rate } = FITNESSES[fitness];
  const deadline = performance.now() + minutes * 60_000;
  const data = await loadTuningData(options, context);
  const { task, folds, searched, unseen } = data;
  const { scheme } = task;
  const negatives = negativeTexts(options, data, context);
  const cells = await withJobs<Trial, Float32Array, GridCell[]>(FOLD_JOB, folds, options, context, (jobs) =>
    searchGrid(folds, jobs, { ...options, deadline }, context.run.records, context),
  );

  const train = await task.trainer(searched, context);
  const trained = [];
  for (const { candidate } of cells) trained.push(await train(candidate));
  const examples = weighClasses(searched, scheme);
  const { signal, emit } = context;
  const svm = await createLearner('svm').fit(
    { scheme, examples, validation: [], unlabelled: [] },
    { signal, emit, seed },
  );
  const sheet = await answer([...trained.map(({ classifier }) => classifier), svm], unseen, scheme, context);
  const names = [...cells.map((cell) => cell.name), 'default svm'];

  const best = indexOfLargest(cells.map(({ crossValidated }) => crossValidated[rate]));
  const curve = await learningCurve(task, cells[best]!.candidate, searched, unseen, seed, context);
  const flagged = await flagsOf(trained[best]!.classifier, negatives, context);
  const analysis: Analysis = {
    name,
    dataset,
    fitness,
    searchSize: searched.length,
    unseenSize: sheet.total,
    systems: names.map((system, at) => {
      const cell = cells[at];
      const { missed, falseAlarms } = countsOn(sheet, at);
      const searchedPart = cell && {
        crossValidated: cell.crossValidated,
        chosen: choiceOf(cell.candidate),
        search: cell.search,
      };
      return { name: system, unseen: ratesOn(sheet, at), errors: missed + falseAlarms, ...searchedPart };
    }),
    baselines: (await compare(names.slice(0, 1), sheet, seed, context)).baselines,
    pairs: pairTests(names, sheet),
    best: names[best]!,
    influences: trained[best]!.influences,
    learningCurve: curve,
    skew: negatives.length > 0 ? skewTest(countsOn(sheet, best), sheet.total, flagged) : [],
    curves: Object.fromEntries([
      ...cells
        .filter(({ history }) => history.length > 1)
        .map((cell) => [`fitness: ${cell.name}`, curveOf(cell.history)]),
      ...(['training', 'unseen'] as const).map((part) => [
        `learning curve: ${part}`,
        curve.map((point) => ({ x: point.size, y: point[part][rate] })),
      ]),
    ]),
  };
  await context.run.writeItem(name, 'analysis', analysis);
  return analysis;
}

/** The pool in random order, without what the classifier has met or what is labelled at risk. */
function negativeTexts({ negatives, seed }: Options, { seen }: TuningData, context: StepContext): string[] {
  if (negatives === undefined) return [];
  const pool = context.workspace.dataset(negatives);
  const members = [...pool.members()].filter(({ label }) => label === null || !pool.scheme.atRisk.includes(label));
  const drawn = new Random(seed, 'negatives').shuffled(members).slice(0, MOST_NEGATIVES);
  return withoutOverlap(drawn, seen, negatives, context).map(({ text }) => text);
}

async function flagsOf(classifier: Classifier, texts: readonly string[], context: StepContext): Promise<boolean[]> {
  const predictions = await predict(classifier, {}, texts, context);
  return predictions.map(({ label }) => label !== null && classifier.scheme.atRisk.includes(label));
}
