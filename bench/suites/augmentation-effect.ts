import { join } from 'node:path';
import { batches, sum } from '#dist/base/collections.js';
import { Random } from '#dist/base/random.js';
import { unwatched } from '#dist/base/work.js';
import { createLearner } from '#dist/classify/learners.js';
import { toExamples, weighClasses } from '#dist/classify/weights.js';
import { bundledDataset } from '#dist/corpus/bundled.js';
import { labelsOf, loadScheme, type Scheme } from '#dist/corpus/scheme.js';
import { type Member, openWorkbench, type StepOptions } from '#dist/index.js';
import { bootstrap, pairedInterval } from '#dist/stats/bootstrap.js';
import { confusionOf, indexOfLargest, mean, scoresOf } from '#dist/stats/metrics.js';
import { loadRealSets } from '../real-sets.js';
import type { BenchContext, Figure } from '../suite.js';

type AugmenterName = NonNullable<StepOptions<'augment'>['with']>[number];

const POOL = 1000;
/** Back-translation costs a hundred times more than the rest, so only this many of the pool get it. */
const TRANSLATED = 100;
const LONGEST_SHORT_POST = 280;
const binary = loadScheme('binary');

/** Training sets of one kind. Children are made once, and each set takes those of its own posts. */
interface Training {
  readonly title: string;
  readonly scheme: Scheme;
  readonly draws: readonly (readonly Member[])[];
}

/**
 * Each augmenter's change in macro-F1 on suicide-watch's development posts, averaged over disjoint training sets. The
 * paired 95% interval resamples the development posts.
 */
export default async function* augmentationEffect({ data, scratch, full }: BenchContext): AsyncIterable<Figure> {
  const workspace = join(scratch, 'workspace');
  const { dev } = (await loadRealSets(data, workspace, ['suicide-watch']))[0]!;
  const workbench = openWorkbench(workspace);
  await workbench.select({ dataset: 'suicide-watch-train', name: 'pool', count: POOL });
  await workbench.select({ dataset: 'pool', name: 'translated', count: TRANSLATED });
  await workbench.fetch({ source: 'starter' });
  const translated = new Random(0, 'translated').shuffled(workbench.samples('translated'));
  const others = [...workbench.samples('pool')].filter(({ id }) => !translated.some((member) => member.id === id));
  const pool = [...translated, ...new Random(0, 'pool').shuffled(others)];
  const starter = bundledDataset('starter');
  const trainings: Training[] = [
    { title: '100 real', scheme: binary, draws: [...batches(pool, 100)] },
    { title: '500 real', scheme: binary, draws: [...batches(pool, 500)] },
    { title: 'starter', scheme: starter.scheme, draws: [[...workbench.samples('starter')]] },
  ];

  const children = new Map<AugmenterName, Member[]>();
  for (const augmenter of [
    'rule',
    'truncate',
    'emoji',
    ...(full ? ['contextual', 'backtranslate'] : []),
  ] as AugmenterName[]) {
    children.set(augmenter, []);
    for (const dataset of augmenter === 'backtranslate' ? ['translated'] : ['pool', 'starter']) {
      const { name } = await workbench.augment({
        dataset,
        name: `${dataset}-${augmenter}`,
        with: [augmenter],
        copies: 1,
      });
      children.get(augmenter)!.push(...[...workbench.samples(name)].filter(({ parent }) => parent));
    }
  }
  workbench.close();

  for (const spec of ['embedding', 'svm']) {
    const learner = createLearner(spec, { cacheFolder: join(scratch, 'cache') });
    const answersOf = async (members: readonly Member[], scheme: Scheme): Promise<number[]> => {
      const examples = weighClasses(toExamples(members, scheme, binary), binary);
      const classifier = await learner.fit(
        { scheme: binary, examples, validation: [], unlabelled: [] },
        { ...unwatched, seed: 0 },
      );
      return (
        await classifier.probabilities(
          dev.map(({ text }) => text),
          unwatched,
        )
      ).map(indexOfLargest);
    };
    for (const { title, scheme, draws } of trainings) {
      const plain: number[][] = [];
      for (const draw of draws) plain.push(await answersOf(draw, scheme));
      for (const [augmenter, made] of children) {
        const runs: Run[] = [];
        for (const [index, draw] of draws.entries()) {
          const ids = new Set(draw.map(({ id }) => id));
          const added = made.filter(({ parent }) => ids.has(parent!));
          if (added.length === 0) continue;
          runs.push({
            without: plain[index]!,
            with: await answersOf([...draw, ...added], scheme),
            added: added.length,
          });
        }
        if (runs.length > 0) yield* changes(`${augmenter}, ${spec}, ${title}`, runs, dev);
      }
    }
  }
}

/** The answers on the development posts from one training set, without and with its children. */
interface Run {
  readonly without: readonly number[];
  readonly with: readonly number[];
  readonly added: number;
}

async function* changes(title: string, runs: readonly Run[], dev: readonly Member[]): AsyncIterable<Figure> {
  for (const length of ['long', 'short']) {
    const inPart = <T>(values: readonly T[]): T[] =>
      values.filter((_, index) => dev[index]!.text.length > LONGEST_SHORT_POST === (length === 'long'));
    const posts = inPart(dev);
    const truth = posts.map(({ label }) => labelsOf(binary).indexOf(label!));
    const sides = (['with', 'without'] as const).map((side) => runs.map((run) => inPart(run[side])));
    const scores = (counts?: Uint32Array): number[] =>
      sides.map((side) => mean(side.map((answers) => scoresOf(confusionOf(truth, answers, 2, counts)).macroF1)));
    const [after, before] = scores();
    const [drawsAfter, drawsBefore] = await bootstrap(
      posts.map(({ group }) => group),
      scores,
      0,
    );
    const { low, high } = pairedInterval(drawsAfter!, drawsBefore!);
    const added = Math.round(sum(runs.map((run) => run.added)) / runs.length);
    yield {
      measure: `${title}, ${length} posts: change in macro-F1`,
      value: Number((after! - before!).toFixed(3)),
      detail: `${low.toFixed(3)} to ${high.toFixed(3)}, from ${before!.toFixed(3)}; training sets: ${runs.length}, children in each: ${added}; ${posts.length} posts`,
    };
  }
}
