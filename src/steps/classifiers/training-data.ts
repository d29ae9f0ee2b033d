import type { z } from 'zod';
import { formatCount } from '../../base/display.js';
import { UsageError } from '../../base/errors.js';
import type { TrainingData } from '../../classify/learner.js';
import type { Seen } from '../../classify/seen.js';
import { checkValidation, groupsToHoldOut } from '../../classify/target-recall.js';
import { toExamples, weighClasses } from '../../classify/weights.js';
import type { Member } from '../../corpus/sample.js';
import { collapseLabel, commonScheme, loadScheme, type Scheme } from '../../corpus/scheme.js';
import type { Dataset } from '../../store/dataset.js';
import type { Surroundings } from '../core/execute.js';
import type { trainOptions } from './index.js';
import { recordInfluences } from './influences.js';
import type { OpenClassifier } from './open.js';
import { recordSeen, seenBy, withoutOverlap } from './seen.js';

type DataOptions = Pick<
  z.output<typeof trainOptions>,
  'datasets' | 'scheme' | 'adapt' | 'validation' | 'cost' | 'targetRecall' | 'seed'
>;

export interface Gathered {
  readonly data: TrainingData;
  /** The members behind each part of `data`. */
  readonly training: readonly Member[];
  readonly validation: readonly Member[];
  readonly adaptation: readonly Member[];
  readonly seen: Seen;
}

/** Reads all that a learner is given, and records it. `trained` are a committee's ready members. */
export function gatherTrainingData(
  options: DataOptions,
  trained: readonly OpenClassifier[],
  context: Surroundings,
): Gathered {
  const { workspace } = context;
  const datasets = options.datasets.map((name) => workspace.dataset(name));
  const validationSet = options.validation === undefined ? undefined : workspace.dataset(options.validation);
  const schemes = [...datasets, ...trained, ...(validationSet ? [validationSet] : [])].map(({ scheme }) => scheme);
  const scheme = options.scheme === undefined ? commonScheme(schemes) : loadScheme(options.scheme);

  // A sample that several datasets hold counts once, with its label in the last.
  const byId = new Map(
    datasets.flatMap((each) => labelled(each, scheme, context)).map((member) => [member.id, member]),
  );
  let training = [...byId.values()];
  let candidates = validationSet ? labelled(validationSet, scheme, context) : [];
  if (!validationSet && options.targetRecall !== undefined) {
    const held = groupsToHoldOut(toExamples(training, scheme, scheme), scheme.atRisk, options.seed);
    candidates = training.filter(({ group, origin }) => held.has(group) && origin !== 'augmented');
    training = training.filter(({ group }) => !held.has(group));
  }

  const seen = seenBy(trained);
  recordSeen(seen, training, workspace);
  const validation = withoutOverlap(candidates, seen, 'the validation data', context);
  const adaptation = options.adapt === undefined ? [] : [...workspace.dataset(options.adapt).members()];
  recordSeen(seen, [...validation, ...adaptation], workspace);
  recordInfluences(seen, [options.datasets, options.validation ?? []].flat(), context);

  const weighed = (members: readonly Member[]): TrainingData['examples'] =>
    weighClasses(toExamples(members, scheme, scheme), scheme, options.cost);
  const unlabelled = adaptation.map(({ text }) => text);
  const data = { scheme, examples: weighed(training), validation: weighed(validation), unlabelled };
  if (options.targetRecall !== undefined) checkValidation(data.validation, scheme.atRisk);
  return { data, training, validation, adaptation, seen };
}

/** The members that have a label, with that label under `scheme`. */
export function labelled(dataset: Dataset, scheme: Scheme, { emit }: Surroundings): Member[] {
  const members = [...dataset.members()];
  const kept = members.flatMap((member) =>
    member.label === null ? [] : { ...member, label: collapseLabel(member.label, dataset.scheme, scheme) },
  );
  if (kept.length === 0) {
    throw new UsageError(`"${dataset.name}" has no labelled samples. Label it, or give it as --adapt ${dataset.name}.`);
  }
  const skipped = members.length - kept.length;
  if (skipped > 0) emit({ type: 'note', message: `Skipped ${formatCount(skipped)} unlabelled in ${dataset.name}.` });
  return kept;
}
