import { join } from 'node:path';
import { range } from '#dist/base/collections.js';
import type { ArmResult } from '#dist/experiments/study/results.js';
import { openWorkbench, type Workbench } from '#dist/index.js';
import { mean } from '#dist/stats/metrics.js';
import { freshPosts } from '../fresh-posts.js';
import { BINARY_SETS, loadRealSets } from '../real-sets.js';
import type { BenchContext, Figure } from '../suite.js';

const SPLITS = 20;
const LARGEST_SET = 2000;
const OURS = ['starter', 'fresh', 'both'];
const REAL_SIZES = ['10', '50', '10%', '200', 'all'];

/** Mean macro-F1 on each real set, for a synthetic set (or null) and a real size as the study was given it. */
type Scores = (synthetic: string | null, realSize: string) => number[];

interface Row extends ArmResult {
  readonly set: string;
  readonly asked: string;
}

async function study(workbench: Workbench, set: string, parts: string, repeats: number, seed: number): Promise<Row[]> {
  const { real, tests } = await workbench.study({
    name: `${parts}-study`,
    synthetic: [...OURS, 'kalinich'],
    real: `${parts}-train`,
    test: [`${parts}-test`],
    realSizes: REAL_SIZES,
    syntheticSizes: ['all'],
    repeats,
    seed,
  });
  const sizeOf = (asked: string): number =>
    ({ all: real.size, '10%': Math.round(real.size / 10) })[asked] ?? Number(asked);
  return ['0', ...REAL_SIZES].flatMap((asked) =>
    tests[0]!.arms.filter(({ realSize }) => realSize === sizeOf(asked)).map((arm) => ({ ...arm, set, asked })),
  );
}

function scoresOf(rows: readonly Row[]): Scores {
  return (synthetic, asked) => {
    const chosen = rows.filter((row) => row.synthetic === synthetic && row.asked === asked);
    return [...Map.groupBy(chosen, ({ set }) => set).values()].map((each) =>
      mean(each.map(({ macroF1 }) => macroF1.value)),
    );
  };
}

function* figures(resplit: Scores, frozen: Scores): Iterable<Figure> {
  const figure = (measure: string, perSet: (scores: Scores) => number[], atLeast?: number): Figure => ({
    measure,
    value: mean(perSet(resplit)),
    detail: `${perSet(resplit)
      .map((score) => score.toFixed(3))
      .join(', ')}; frozen test parts ${mean(perSet(frozen)).toFixed(3)}`,
    atLeast,
  });
  const gain =
    (name: string, size: string, control = size) =>
    (scores: Scores): number[] =>
      scores(name, size).map((score, set) => score - scores(null, control)[set]!);

  for (const size of ['10', '50', 'all'])
    yield figure(`Macro-F1, ${size} real posts alone`, (scores) => scores(null, size));
  yield figure('Macro-F1, no real labels: kalinich-synthetic', (scores) => scores('kalinich', '0'));
  for (const name of OURS) yield figure(`Macro-F1, no real labels: ${name}`, (scores) => scores(name, '0'), 0.75);
  for (const name of OURS) yield figure(`Gain over 50 real posts: ${name}`, gain(name, '50'), 0.02);
  yield figure('Both and 10% of the real posts, less all of them', gain('both', '10%', 'all'), 0);
  const gains = OURS.flatMap((name) =>
    REAL_SIZES.flatMap((size) =>
      gain(
        name,
        size,
      )(resplit).map((value, set) => ({ value, detail: `${name} with ${size} real posts of ${BINARY_SETS[set]}` })),
    ),
  );
  yield {
    measure: 'Worst gain on any set at any size',
    ...gains.sort((a, b) => a.value - b.value)[0]!,
    atLeast: -0.01,
  };
}

export default async function* worth({ data, scratch }: BenchContext): AsyncIterable<Figure> {
  await loadRealSets(data, scratch);
  const workbench = openWorkbench(scratch);
  try {
    await workbench.fetch({ source: 'starter' });
    await workbench.import({ file: freshPosts(), name: 'fresh' });
    await workbench.merge({ datasets: ['starter', 'fresh'], name: 'both' });
    await workbench.import({ file: join(data, 'kalinich-synthetic.csv'), name: 'kalinich', synthetic: true });
    const [resplit, frozen]: [Row[], Row[]] = [[], []];
    for (const set of BINARY_SETS) {
      const size = [...workbench.samples(set)].length;
      await workbench.select({ dataset: set, name: `${set}-sample`, count: Math.min(size, LARGEST_SET) });
      for (const seed of range(SPLITS)) {
        await workbench.split({ dataset: `${set}-sample`, name: `${set}-${seed}`, test: 0.3, dev: 0, seed });
        resplit.push(...(await study(workbench, set, `${set}-${seed}`, 1, seed)));
      }
      frozen.push(...(await study(workbench, set, set, 5, 0)));
    }
    yield* figures(scoresOf(resplit), scoresOf(frozen));
  } finally {
    workbench.close();
  }
}
