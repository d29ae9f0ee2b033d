import { availableParallelism } from 'node:os';
import { formatCount } from '../../base/display.js';
import { UsageError } from '../../base/errors.js';
import { formatGigabytes } from '../../base/memory.js';
import type { Example } from '../../classify/learner.js';
import { Seen } from '../../classify/seen.js';
import { bundledDataset } from '../../corpus/bundled.js';
import { Clusters } from '../../corpus/near-duplicates.js';
import type { Member } from '../../corpus/sample.js';
import { commonScheme, loadScheme, type Scheme } from '../../corpus/scheme.js';
import { splitGrouped } from '../../corpus/splits.js';
import type { TestPost } from '../../evaluate/answer-sheet.js';
import type { Folds } from '../../experiments/tune/fold.job.js';
import { assignFolds, Task } from '../../experiments/tune/task.js';
import { recordInfluences } from '../classifiers/influences.js';
import { recordSeen, withoutOverlap } from '../classifiers/seen.js';
import { labelled } from '../classifiers/training-data.js';
import type { Surroundings } from '../core/execute.js';
import type { SearchOptions } from './index.js';

export type TuningPost = Example & TestPost;

export interface TuningData {
  readonly task: Task;
  readonly folds: Folds;
  /** Every labelled post of the dataset. Near-duplicates share a group. */
  readonly all: readonly TuningPost[];
  readonly searched: readonly TuningPost[];
  readonly unseen: readonly TestPost[];
  readonly background: readonly Member[];
  /** All that a classifier trained on `all` has met. */
  readonly seen: Seen;
}

const HELD_OUT_SHARE = 0.2;
const KERNEL_BYTES = 2 ** 31;

/** Sets the unseen posts apart, and fits the folds of the rest. Whatever is wrong shows before the slow part. */
export async function loadTuningData(options: SearchOptions, context: Surroundings): Promise<TuningData> {
  const { workspace } = context;
  const dataset = workspace.dataset(options.dataset);
  const test = options.test === undefined ? undefined : workspace.dataset(options.test);
  const scheme = twoLabelScheme(commonScheme(test ? [dataset.scheme, test.scheme] : [dataset.scheme]));
  const members = labelled(dataset, scheme, context).filter(({ weight }) => weight > 0);
  const all = clustered(members);
  const [searched, held] = test ? [all, []] : splitGrouped(all, [1 - HELD_OUT_SHARE, HELD_OUT_SHARE], options.seed);
  const foldOf = assignFolds(searched, scheme, options.folds, options.seed);
  checkKernelMemory(searched.length, options);

  const seen = new Seen();
  recordSeen(seen, members, workspace);
  recordInfluences(seen, [dataset.name], context);
  const unseen = test ? withoutOverlap(labelled(test, scheme, context) as TestPost[], seen, test.name, context) : held;
  const background = backgroundOf(options, unseen, seen, context);
  recordSeen(seen, background.members, workspace);

  const task = await Task.read(
    scheme,
    all,
    { ...background, addsTraining: options.background === undefined },
    options,
    context,
  );
  const folds = await task.folds(searched, foldOf, options.plain, context);
  return { task, folds, all, searched, unseen, background: background.members, seen };
}

function twoLabelScheme(scheme: Scheme): Scheme {
  const found = [scheme, ...Object.keys(scheme.collapses).map(loadScheme)].find(
    ({ labels, atRisk }) => labels.length === 2 && atRisk.length === 1,
  );
  if (found) return found;
  throw new UsageError(
    `The search tells one at-risk label from one other, and ${scheme.name} collapses to no such scheme. Use \`train\`, or import the data under two labels.`,
  );
}

function clustered(members: readonly Member[]): TuningPost[] {
  const clusters = new Clusters();
  for (const member of members) clusters.add(member);
  return members.map((member, position) => ({
    ...member,
    label: member.label!,
    group: String(clusters.clusterOf(position)),
    real: member.origin === 'real',
  }));
}

function checkKernelMemory(posts: number, { kernels, queue, threads = availableParallelism() }: SearchOptions): void {
  const copies = queue ? 1 : threads;
  const bytes = Float32Array.BYTES_PER_ELEMENT * posts ** 2 * copies;
  if (bytes <= KERNEL_BYTES || kernels.every((kernel) => kernel === 'linear')) return;
  const most = Math.floor(posts * Math.sqrt(KERNEL_BYTES / bytes));
  throw new UsageError(
    `The kernel of ${formatCount(posts)} posts needs ${formatGigabytes(bytes)}, over the limit of 2 GB. Use --kernels linear, ${copies > 1 ? 'fewer --threads, ' : ''}or \`understudy select --count ${most}\`.`,
  );
}

function backgroundOf(
  { background }: SearchOptions,
  unseen: readonly Member[],
  seen: Seen,
  context: Surroundings,
): { members: Member[]; documents: { text: string; domain: boolean }[] } {
  const reserved = new Seen();
  recordSeen(reserved, unseen, context.workspace);
  if (background !== undefined) {
    const members = withoutOverlap([...context.workspace.dataset(background).members()], reserved, background, context);
    return { members, documents: members.map(({ text }) => ({ text, domain: true })) };
  }
  // The starter corpus lends its labels too, so a post of it that is in the dataset must stay within its folds.
  const starter = bundledDataset('starter');
  const members = starter.members.filter((member) => !reserved.overlap(member) && !seen.overlap(member));
  return {
    members,
    documents: members.map(({ text, label }) => ({ text, domain: starter.scheme.atRisk.includes(label!) })),
  };
}
