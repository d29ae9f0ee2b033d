import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { range, sum } from '#dist/base/collections.js';
import { formatCount } from '#dist/base/display.js';
import { Random } from '#dist/base/random.js';
import { unwatched } from '#dist/base/work.js';
import type { Candidate } from '#dist/classify/rich/candidate.js';
import { designOf } from '#dist/classify/rich/design.js';
import { toExamples } from '#dist/classify/weights.js';
import type { Member } from '#dist/corpus/sample.js';
import { loadScheme } from '#dist/corpus/scheme.js';
import type { Evaluation } from '#dist/evaluate/evaluation.js';
import setUpTrials, { type Folds } from '#dist/experiments/tune/fold.job.js';
import { Race } from '#dist/experiments/tune/race.js';
import type { Tuning } from '#dist/experiments/tune/results.js';
import { countsOf, search, searchSpace } from '#dist/experiments/tune/search.js';
import type { Space } from '#dist/experiments/tune/space.js';
import { assignFolds, Task } from '#dist/experiments/tune/task.js';
import { mean } from '#dist/stats/metrics.js';
import { askPeer, labelIndexes, manyPosts } from '../classifier-tasks.js';
import { runPeer, runUnderstudy } from '../measure.js';
import { loadRealSets, type RealSet } from '../real-sets.js';
import type { BenchContext, Figure } from '../suite.js';

const SPACE = {
  selection: 'strata',
  kernels: ['linear'],
  weightings: ['ratio'],
  tuned: true,
  fitness: 'macro-f1',
} as const;
const SMALL_SEARCH = {
  population: 16,
  generations: 5,
  crossover: 0.9,
  mutation: 0.3,
  elite: 0.1,
  tournament: 3,
  patience: 5,
};
const RACED_CANDIDATES = 18;
const SHORT_POSTS = 300_000;

const cpuSeconds = (): number => sum(Object.values(process.cpuUsage())) / 1e6;

async function foldsOf(members: readonly Member[]): Promise<Folds> {
  const scheme = loadScheme('binary');
  const examples = toExamples(members, scheme, scheme);
  const background = { documents: [], addsTraining: true };
  const task = await Task.read(scheme, examples, background, { leastGain: 0.001, seed: 0 }, unwatched);
  return task.folds(examples, assignFolds(examples, scheme, 10, 0), false, unwatched);
}

/** Trials on this thread, one at a time. */
function trialsOn(folds: Folds): ReturnType<typeof setUpTrials> {
  const [run, inTurn] = [setUpTrials(folds), pLimit(1)];
  return (trial) => inTurn(run, trial);
}

function raceOn(folds: Folds, space: Space): Race {
  const run = trialsOn(folds);
  const settings = { folds: folds.fits.length, fitness: 'macro-f1', plain: folds.plain } as const;
  return new Race(space, async (trial) => countsOf(folds, trial.fold, await run(trial)), settings);
}

async function writePlan(
  { table, fits, positive, weights, foldOf }: Folds,
  candidates: readonly Candidate[],
  folder: string,
): Promise<void> {
  const write = (name: string, data: NodeJS.ArrayBufferView | string): Promise<void> =>
    writeFile(join(folder, name), data);
  await write('features', table.features);
  await write('rowStarts', table.rowStarts);
  const trials = [];
  for (const [fold, fitted] of fits.entries()) {
    await write(`numbers-${fold}`, fitted.numbers);
    await write(`values-${fold}`, fitted.ratioWeights);
    for (const candidate of candidates) {
      const { design, features } = designOf(table, fitted, candidate);
      const columns: string = `columns-${trials.length}`;
      await write(columns, features.subarray(0, design.presentValues.length));
      trials.push({ fold, columns, numeric: design.numeric, penalty: candidate.penalty });
    }
  }
  const rows = { positive: [...positive], weights: [...weights], foldOf: [...foldOf] };
  await write('plan.json', JSON.stringify({ ...rows, featureCount: table.groupOf.length, trials }));
}

/** The same candidates on one core each. C is at most 4, as in a search's later generations: more would slow the peer. */
async function* throughput(members: readonly Member[], scratch: string): AsyncIterable<Figure> {
  const folds = await foldsOf(members);
  const space = searchSpace(folds, SPACE);
  const random = new Random('candidates');
  const genomes = range(100 * RACED_CANDIDATES)
    .map(() => space.sizes.map((values) => random.below(values)))
    .filter((genome) => space.decode(genome).penalty <= 4)
    .slice(0, RACED_CANDIDATES);
  // A search has its warm starts from its first candidate, once for all generations.
  const race = raceOn(folds, space);
  await race.run([space.start], 0);
  const start = cpuSeconds();
  await race.run(genomes, 1);
  const ours = cpuSeconds() - start;
  await writePlan(folds, genomes.map(space.decode), scratch);
  const peer = await runPeer<{ version: string; seconds: number }>('tune.py', scratch);
  const rate = (seconds: number): string => formatCount((60 * genomes.length) / seconds);
  yield {
    measure: "Candidates a minute, times scikit-learn's",
    value: peer.seconds / ours,
    detail: `${rate(ours)} against ${peer.version}'s ${rate(peer.seconds)} a CPU minute, on ${formatCount(members.length)} posts. Ours drops weak candidates early; the peer runs all 10 folds`,
    atLeast: 5,
  };
}

/** Both winners are scored again without shortcuts. */
async function* shortcuts({ name, train }: RealSet, seeds: number): AsyncIterable<Figure> {
  const prepared = await foldsOf(train);
  const space = searchSpace(prepared, SPACE);
  const exact = raceOn({ ...prepared, plain: true }, space);
  const outcomes = [];
  for (const plain of [false, true]) {
    const folds = { ...prepared, plain };
    const jobs = { run: trialsOn(folds), close: async (): Promise<void> => {} };
    const winners = [];
    const start = cpuSeconds();
    for (const seed of range(seeds)) {
      const settings = { ...SPACE, ...SMALL_SEARCH, seed, deadline: Infinity, title: '' };
      winners.push(
        (await search(folds, jobs, settings, { get: () => undefined, put: () => {} }, unwatched)).best.genome,
      );
    }
    outcomes.push({
      seconds: cpuSeconds() - start,
      f1: mean((await exact.run(winners, 0)).map(({ macroF1 }) => macroF1)),
    });
  }
  const [quick, plain] = outcomes.map(({ f1, seconds }) => `${f1.toFixed(3)} in ${seconds.toFixed(0)} s`);
  const [first] = await exact.run([space.start], 0);
  yield {
    measure: "Small search's macro-F1 with shortcuts, less the plain search's",
    value: outcomes[0]!.f1 - outcomes[1]!.f1,
    detail: `${quick} against ${plain}, from a start of ${first!.macroF1.toFixed(3)}; mean of ${seeds} seeds on ${name}`,
    atLeast: -0.01,
  };
}

async function* scoring(classifier: string, workspace: string, { data, scratch }: BenchContext): AsyncIterable<Figure> {
  const lines = (await readFile(join(data, 'goemotions-train.tsv'), 'utf8')).trimEnd().split('\n');
  const texts = lines.map((line) => line.split('\t')[0]!);
  const path = join(scratch, 'short.jsonl');
  await writeFile(path, manyPosts(texts, SHORT_POSTS));
  const { seconds, peakMegabytes } = await runUnderstudy(workspace, 'predict', classifier, path);
  const detail = `whole process, peak ${formatCount(peakMegabytes)} MB`;
  yield { measure: `Scoring ${formatCount(SHORT_POSTS)} short posts, s`, value: seconds, detail, atMost: 60 };
}

/** Searches a set's train and development parts with the defaults, on one thread, and scores on its test part. */
async function* fullSearch(set: RealSet, workspace: string, scratch: string): AsyncIterable<Figure> {
  const { name, scheme, train, dev, test } = set;
  const run = (...words: string[]): ReturnType<typeof runUnderstudy> => runUnderstudy(workspace, '--json', ...words);
  await run('merge', `${name}-train`, `${name}-dev`, '--name', `${name}-seen`);
  const cost = await run('tune', `${name}-seen`, '--test', `${name}-test`, '--name', `${name}-tuned`, '--threads', '1');
  await run('train', `${name}-seen`, '--learner', 'svm', '--name', `${name}-svm`);
  const evaluation: Evaluation = JSON.parse(
    (await run('evaluate', `${name}-svm,${name}-tuned`, `${name}-test`)).stdout,
  );
  const { difference, low, high } = evaluation.differences.at(-1)!.macroF1!;
  const [svm, tuned] = evaluation.classifiers.map(({ macroF1 }) => macroF1.toFixed(3));
  const detail = `${tuned} against ${svm}; 95% interval ${low.toFixed(3)} to ${high.toFixed(3)}`;
  yield { measure: `Tuned macro-F1 less \`svm\`'s, ${name}`, value: difference, detail, atLeast: 0 };
  if (name !== 'suicide-watch') return;

  const { candidates, history, unseen }: Tuning = JSON.parse(cost.stdout);
  const size = `${formatCount(candidates)} candidates in ${history.length} generations`;
  yield { measure: 'Full search on one thread, minutes', value: cost.seconds / 60, detail: size, atMost: 60 };
  yield { measure: 'Full search, peak MB', value: cost.peakMegabytes, atMost: 4096 };
  const { outcomes } = await askPeer('unigrams', [{ scheme, train: [...train, ...dev], test }], false, scratch);
  const peerErrors = labelIndexes(test, scheme).filter((label, post) => label !== outcomes[0]!.predicted[post]).length;
  const errors = sum(unseen.confusion.flatMap((row, truth) => row.filter((_, answer) => answer !== truth)));
  yield {
    measure: 'Fewer errors than a TF-IDF unigram SVM, %',
    value: 100 * (1 - errors / peerErrors),
    detail: `${errors} against ${peerErrors} on ${formatCount(test.length)} unseen posts`,
    atLeast: 30,
  };
}

export default async function* tune(context: BenchContext): AsyncIterable<Figure> {
  const { data, scratch, full } = context;
  const workspace = join(scratch, 'workspace');
  const sets = await loadRealSets(data, workspace);
  yield* throughput(full ? sets[0]!.train : sets[0]!.train.filter((_, row) => row % 6 === 0), scratch);
  yield* shortcuts(sets[1]!, full ? 10 : 2);
  for (const set of full ? sets : []) yield* fullSearch(set, workspace, scratch);
  if (!full)
    await runUnderstudy(workspace, 'tune', 'sdcnl-train', '--name', 'brief', '--folds', '2', '--minutes', '0.001');
  yield* scoring(full ? 'suicide-watch-tuned' : 'brief', workspace, context);
}
