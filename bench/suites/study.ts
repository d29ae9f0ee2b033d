import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { range } from '#dist/base/collections.js';
import type { Study } from '#dist/experiments/study/results.js';
import { runPeer, runUnderstudy, timed } from '../measure.js';
import { loadRealSets } from '../real-sets.js';
import type { BenchContext, Figure } from '../suite.js';

const SETS = { real: 'sdcnl-train', synthetic: 'starter', test: 'sdcnl-test' };
/** 20 rows of 5 repeats. The peer does not adapt, so neither does the study. */
const DESIGN = '--real-sizes 10,20,50,100,200,400,600,all --synthetic-sizes 10%,25%,50%,all --no-adapt'.split(' ');

export default async function* study({ data, scratch }: BenchContext): AsyncIterable<Figure> {
  const workspace = join(scratch, 'workspace');
  await loadRealSets(data, workspace, ['sdcnl']);
  await runUnderstudy(workspace, 'fetch', 'starter');
  for (const [role, name] of Object.entries(SETS)) {
    await runUnderstudy(workspace, 'export', name, '--to', join(scratch, `${role}.jsonl`), '--include-real');
  }
  const words = ['study', ...Object.entries(SETS).flatMap(([role, name]) => [`--${role}`, name]), ...DESIGN, '--json'];
  await runUnderstudy(workspace, ...words, '--name', 'caches-embeddings', '--repeats', '1');
  await runPeer('study.py', 'embed', scratch);

  for (const learner of ['embedding', 'svm']) {
    const ours = await runUnderstudy(workspace, ...words, '--name', `by-${learner}`, '--learner', learner);
    const { tests, repeats }: Study = JSON.parse(ours.stdout);
    const cells = tests[0]!.arms.flatMap((arm) =>
      range(repeats).map((seed) => [arm.syntheticSize, arm.realSize, seed]),
    );
    await writeFile(join(scratch, 'cells.json'), JSON.stringify(cells));
    const peer = await timed(() => runPeer<{ version: string }>('study.py', learner, scratch));
    yield {
      measure: `${cells.length}-cell study with \`${learner}\`, times as fast`,
      value: peer.seconds / ours.seconds,
      detail: `${ours.seconds.toFixed(1)} s against scikit-learn ${peer.result.version}'s ${peer.seconds.toFixed(1)} s, whole processes`,
      atLeast: 3,
    };
    if (learner !== 'embedding') continue;
    const untuned = await timed(() => runPeer('study.py', learner, scratch, 'default-threads'));
    yield {
      measure: "The same, with scikit-learn's threads left at their default",
      value: untuned.seconds / ours.seconds,
      detail: `against ${untuned.seconds.toFixed(1)} s`,
    };
  }
}
