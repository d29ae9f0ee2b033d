import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { formatCount } from '#dist/base/display.js';
import { unwatched } from '#dist/base/work.js';
import { loadClassifier, saveClassifier } from '#dist/classify/folder.js';
import type { Classifier } from '#dist/classify/learner.js';
import { createLearner } from '#dist/classify/learners.js';
import { predict } from '#dist/classify/predict.js';
import { toExamples, weighClasses } from '#dist/classify/weights.js';
import { loadScheme } from '#dist/corpus/scheme.js';
import { differenceOf, scoreAll } from '#dist/evaluate/scoring.js';
import { indexOfLargest } from '#dist/stats/metrics.js';
import { askPeer, labelIndexes, manyPosts, type Task, textsOf } from '../classifier-tasks.js';
import { runUnderstudy, timed } from '../measure.js';
import { BINARY_SETS, loadRealSets, type RealSet } from '../real-sets.js';
import type { BenchContext, Figure } from '../suite.js';

function fit(learner: string, task: Task): Promise<Classifier> {
  const scheme = loadScheme(task.scheme);
  const examples = weighClasses(toExamples(task.train, scheme, scheme), scheme);
  return createLearner(learner).fit({ scheme, examples, validation: [], unlabelled: [] }, { ...unwatched, seed: 0 });
}

async function* quality(learner: string, sets: readonly RealSet[], scratch: string): AsyncIterable<Figure> {
  const { version, outcomes } = await askPeer(learner, sets, true, scratch);
  for (const [index, set] of sets.entries()) {
    const rows = await (await fit(learner, set)).probabilities(textsOf(set.test), unwatched);
    const test = {
      scheme: loadScheme(set.scheme),
      truth: Int32Array.from(labelIndexes(set.test, set.scheme)),
      groups: set.test.map(({ group }) => group),
    };
    const answers = [rows.map(indexOfLargest), outcomes[index]!.predicted, outcomes[index]!.balanced];
    const all = answers.map((labels) => ({ predicted: Int32Array.from(labels) }));
    const scored = await scoreAll(test, all, 0, unwatched);
    const { difference, low, high } = differenceOf(scored[0]!, scored[1]!).macroF1!;
    const [ours, peer, balanced] = scored.map(({ sheet }) => sheet.macroF1.toFixed(3));
    yield {
      measure: `\`${learner}\` macro-F1 less the peer's, ${set.name}`,
      value: difference,
      detail: `${ours} against ${peer} (scikit-learn ${version}; ${balanced} with balanced weights) on ${formatCount(set.test.length)} posts; 95% interval ${low.toFixed(3)} to ${high.toFixed(3)}`,
      atLeast: -0.01,
    };
  }
}

/** Our fit includes cleaning and calibration, and our prediction the language check. The peer does none of these. */
async function* speed({ scheme, train, dev, test }: RealSet, scratch: string): AsyncIterable<Figure> {
  const all = [...train, ...dev, ...test];
  const task = { scheme, train: all, test: all };
  const { version, outcomes } = await askPeer('svm', [task], false, scratch);
  const fitted = await timed(() => fit('svm', task));
  // Loading it afresh empties its cache of words.
  await saveClassifier(fitted.result, join(scratch, 'timed'));
  const loaded = await loadClassifier(join(scratch, 'timed'), unwatched);
  const predicted = await timed(() => predict(loaded, {}, textsOf(all), unwatched));
  const ratio = (what: string, ours: number, peer: number, atLeast: number): Figure => ({
    measure: `\`svm\` ${what}, times scikit-learn's speed`,
    value: peer / ours,
    detail: `${ours.toFixed(2)} s against ${version}'s ${peer.toFixed(2)} s on ${formatCount(all.length)} posts`,
    atLeast,
  });
  yield ratio('fit', fitted.seconds, outcomes[0]!.fitSeconds, 2);
  yield ratio('predict', predicted.seconds, outcomes[0]!.predictSeconds, 3);
}

async function* scale(set: RealSet, count: number, workspace: string, scratch: string): AsyncIterable<Figure> {
  const path = join(scratch, 'posts.jsonl');
  await writeFile(path, manyPosts(textsOf(set.test), count));
  await runUnderstudy(workspace, 'train', `${set.name}-train`, '--name', 'streaming', '--learner', 'svm');
  const { stdout, seconds, peakMegabytes } = await runUnderstudy(workspace, 'predict', 'streaming', path, '--json');
  if (stdout.split('\n').length - 1 !== count) throw new Error('predict did not give a line for each post.');
  yield {
    measure: `\`predict\` with \`svm\`, ${formatCount(count)} posts, peak MB`,
    value: peakMegabytes,
    detail: `${seconds.toFixed(1)} s, ${formatCount(count / seconds)} posts/s, whole process`,
    atMost: 2048,
  };
}

export default async function* svm({ data, scratch, full }: BenchContext): AsyncIterable<Figure> {
  const workspace = join(scratch, 'workspace');
  const sets = await loadRealSets(data, workspace, [...BINARY_SETS, 'mental-health-conditions']);
  yield* speed(sets[0]!, scratch);
  yield* quality('svm', sets, scratch);
  yield* scale(sets[0]!, full ? 1_000_000 : 100_000, workspace, scratch);
  if (full) yield* quality('embedding', sets, scratch);
}
