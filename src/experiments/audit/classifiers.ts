import { Tally } from '../../base/collections.js';
import type { FitContext } from '../../classify/learner.js';
import { withoutProgress } from '../../classify/quiet.js';
import { svmLearner } from '../../classify/svm/index.js';
import { weighClasses } from '../../classify/weights.js';
import { labelsOf, type Scheme } from '../../corpus/scheme.js';
import { kFolds } from '../../corpus/splits.js';
import { prepareAuroc } from '../../stats/auroc.js';
import { bootstrap, intervalOf } from '../../stats/bootstrap.js';
import { indexOfLargest } from '../../stats/metrics.js';
import type { Estimate } from '../study/results.js';
import { oneOfEachGroup, type Post } from './posts.js';

export interface Discrimination {
  /** On each side. */
  readonly posts: number;
  /** How well a classifier tells the dataset's posts from real ones: 0.5 if not at all. */
  readonly auroc: Estimate;
}

export interface Suspect {
  readonly id: string;
  readonly label: string;
  readonly likelier: string;
  readonly probability: number;
}

export interface LabelErrors {
  readonly checked: number;
  readonly count: number;
  /** The likeliest errors first. */
  readonly suspects: readonly Suspect[];
}

type Labelled = Pick<Post, 'id' | 'text' | 'group'> & { readonly label: string };

const FOLDS = 4;
const FEWEST_A_LABEL = 10;
const MOST_A_SIDE = 1000;
const CONFIDENT = 0.8;
const MOST_SUSPECTS = 25;

/** Each post's probabilities, from an SVM that never saw its group. */
async function heldOut(
  posts: readonly Labelled[],
  scheme: Scheme,
  task: string,
  context: FitContext,
): Promise<Map<Labelled, number[]>> {
  const learner = svmLearner({ keepCounts: true });
  const quiet = { ...withoutProgress(context), seed: context.seed };
  const answers = new Map<Labelled, number[]>();
  for (const [done, { train, held }] of kFolds(posts, FOLDS, context.seed).entries()) {
    context.emit({ type: 'progress', task, done, total: FOLDS, unit: 'folds' });
    const examples = weighClasses(
      train.map((post) => ({ ...post, weight: 1, real: false })),
      scheme,
    );
    if (new Set(train.map(({ label }) => label)).size < 2) continue;
    const classifier = await learner.fit({ scheme, examples, validation: [], unlabelled: [] }, quiet);
    const rows = await classifier.probabilities(
      held.map(({ text }) => text),
      quiet,
    );
    held.forEach((post, index) => void answers.set(post, rows[index]!));
  }
  return answers;
}

const SIDES: Scheme = {
  name: 'sides',
  description: '',
  labels: ['real', 'dataset'].map((name) => ({ name, aliases: [], definition: '' })),
  atRisk: ['dataset'],
  collapses: {},
};

export async function discriminate(
  dataset: readonly Post[],
  real: readonly Post[],
  context: FitContext,
): Promise<Discrimination | null> {
  const [ours, theirs] = [oneOfEachGroup(dataset), oneOfEachGroup(real)];
  const posts = Math.min(MOST_A_SIDE, ours.length, theirs.length);
  if (posts < FEWEST_A_LABEL) return null;
  const side = (drawn: readonly Post[], label: string): Labelled[] =>
    drawn.slice(0, posts).map((post) => ({ ...post, label }));
  const answers = [
    ...(await heldOut([...side(theirs, 'real'), ...side(ours, 'dataset')], SIDES, 'Telling the sets apart', context)),
  ];
  const aurocOf = prepareAuroc(
    answers.map(([{ label }]) => label === 'dataset'),
    answers.map(([, probabilities]) => probabilities[1]!),
  );
  const groups = answers.map(([{ group }]) => group);
  const [draws] = await bootstrap(groups, (counts) => [aurocOf(counts)], context.seed, context);
  return { posts, auroc: { value: aurocOf(), ...intervalOf(draws!) } };
}

/** Posts to which the rest of the set confidently gives another label. */
export async function findLabelErrors(
  posts: readonly Post[],
  scheme: Scheme,
  context: FitContext,
): Promise<LabelErrors | null> {
  const labelled = posts.filter((post): post is Post & Labelled => post.label !== null);
  const sizes = Tally.of(labelled.map(({ label }) => label));
  const usable = labelled.filter(({ label }) => sizes.get(label)! >= FEWEST_A_LABEL);
  const answers = await heldOut(usable, scheme, 'Checking labels', context);
  if (answers.size === 0) return null;
  const labels = labelsOf(scheme);
  const suspects = [...answers]
    .map(([{ id, label }, row]) => ({
      id,
      label,
      likelier: labels[indexOfLargest(row)]!,
      probability: Math.max(...row),
    }))
    .filter(({ label, likelier, probability }) => likelier !== label && probability >= CONFIDENT)
    .sort((one, other) => other.probability - one.probability);
  return { checked: answers.size, count: suspects.length, suspects: suspects.slice(0, MOST_SUSPECTS) };
}
