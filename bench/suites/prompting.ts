/** Whether other ways to ask the built-in model beat its default. No test part is read. It takes 25 CPU minutes. */
import { join } from 'node:path';
import { openWorkbench, type Workbench } from '#dist/index.js';
import { freshPosts } from '../fresh-posts.js';
import { loadRealSets } from '../real-sets.js';
import type { BenchContext, Figure } from '../suite.js';

const SETS = ['mental-health-4class', 'sdcnl'] as const;
const REAL_POSTS = 50;

/** Half of the training part is the pool, whose text guides generation, and the other half is scored. */
async function* compareOn(set: string, workbench: Workbench, scratch: string): AsyncIterable<Figure> {
  await workbench.split({ dataset: `${set}-train`, name: `${set}-half`, test: 0.5, dev: 0 });
  const [real, unlabelled, file] = [`${set}-half-train`, `${set}-unlabelled`, join(scratch, `${set}.csv`)];
  await workbench.export({ name: real, to: file, includeReal: true });
  await workbench.import({ file, name: unlabelled, unlabelled: true });
  await workbench.generate({ name: `${set}-retrieved`, examples: unlabelled, acceptPartial: true });
  await workbench.generate({ name: `${set}-matched`, match: unlabelled, acceptPartial: true });

  const synthetic = ['default', 'pairs', 'relabelled', `${set}-retrieved`, `${set}-matched`];
  const { tests } = await workbench.study({
    name: `${set}-study`,
    synthetic,
    real,
    test: [`${set}-half-test`],
    realSizes: [String(REAL_POSTS)],
    syntheticSizes: ['all'],
    repeats: 10,
  });
  for (const name of synthetic) {
    const [alone, mixed] = tests[0]!.arms.filter((arm) => arm.synthetic === name);
    const { value, low, high } = alone!.macroF1;
    yield {
      measure: `Macro-F1 on ${set}, no real labels: ${name}`,
      value,
      detail: `${low.toFixed(3)} to ${high.toFixed(3)}, from ${alone!.syntheticSize} posts; gain over ${REAL_POSTS} real ${mixed!.gain!.macroF1.value.toFixed(3)}`,
    };
  }
}

export default async function* prompting({ data, scratch }: BenchContext): AsyncIterable<Figure> {
  await loadRealSets(data, scratch, SETS);
  const workbench = openWorkbench(scratch);
  try {
    await workbench.import({ file: freshPosts(), name: 'default' });
    await workbench.fetch({ source: 'starter' });
    await workbench.train({ datasets: ['starter'], name: 'judge', scheme: 'binary' });
    await workbench.relabel({ dataset: 'default', name: 'relabelled', judge: 'judge' });
    await workbench.generate({ name: 'pairs', pairs: true, acceptPartial: true });
    for (const set of SETS) yield* compareOn(set, workbench, scratch);
  } finally {
    workbench.close();
  }
}
