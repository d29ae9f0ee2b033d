import { join } from 'node:path';
import type { z } from 'zod';
import { Tally } from '../../base/collections.js';
import { UsageError } from '../../base/errors.js';
import { describeTraining } from '../../classify/card.js';
import type { DecisionRules } from '../../classify/decide.js';
import { isOfUnknownTraining, type Training } from '../../classify/details.js';
import { committeeMembers } from '../../classify/learner-spec.js';
import { createLearner } from '../../classify/learners.js';
import { chooseThreshold } from '../../classify/target-recall.js';
import { holdsRealText } from '../../corpus/sample.js';
import type { StepContext } from '../core/step.js';
import { trainedMembers, type trainOptions } from './index.js';
import { type OpenClassifier, openClassifier, rulesIn } from './open.js';
import { checkClassifierName, publishClassifier } from './publish.js';
import { type Gathered, gatherTrainingData } from './training-data.js';

type Options = z.output<typeof trainOptions>;

export interface TrainResult extends Training {
  readonly name: string;
  readonly learner: string;
  readonly scheme: string;
  readonly rules: DecisionRules;
}

export async function run(options: Options, context: StepContext): Promise<TrainResult> {
  const { name, learner: spec, seed } = options;
  checkOptions(options);
  const trained: OpenClassifier[] = [];
  for (const member of trainedMembers(options)) trained.push(await openMember(member, context));
  const learner = createLearner(spec, {
    ...options,
    cacheFolder: join(context.workspace.folder, 'cache'),
    trained: new Map(trained.map((member) => [member.name, member.classifier])),
  });
  const gathered = gatherTrainingData(options, trained, context);
  const { data, seen } = gathered;
  const { signal, emit } = context;
  const classifier = await learner.fit(data, { signal, emit, seed, checkpointFolder: context.run.checkpointFolder() });

  const targetRecall =
    options.targetRecall === undefined
      ? undefined
      : await chooseThreshold(classifier, rulesIn(options), data.validation, options.targetRecall, context);
  const rules = rulesIn({ ...options, threshold: targetRecall?.threshold ?? options.threshold });
  const training = { ...describeData(options, gathered, trained), targetRecall };
  const keepsRealWords =
    (classifier.keepsWords === true && gathered.training.some(holdsRealText)) ||
    trained.some(({ stored }) => stored!.details.holdsRealText);
  const details = { scheme: data.scheme, learner: spec, rules, holdsRealText: keepsRealWords, training };
  await publishClassifier(name, classifier, details, seen, context);
  return { name, learner: spec, scheme: data.scheme.name, rules, ...training };
}

function checkOptions(options: Options): void {
  checkClassifierName(options.name);
  if (options.threshold !== undefined && options.targetRecall !== undefined) {
    throw new UsageError('--target-recall chooses the threshold. Give it or --threshold, not both.');
  }
  if (options.device === 'gpu' && !options.learner.includes('transformer:')) {
    throw new UsageError(
      'Only a transformer trains on the GPU. Leave out --device, or use --learner transformer:MODEL.',
    );
  }
  const members = committeeMembers(options.learner);
  if (members.length === 0 && options.datasets.length === 0) {
    throw new UsageError('Name at least one dataset to train on. See `understudy list`.');
  }
  const trainsNothing = members.length > 0 && trainedMembers(options).length === members.length;
  if (trainsNothing && (options.cost !== 1 || options.adapt !== undefined)) {
    throw new UsageError('--cost and --adapt act in training, and every member is trained. Give them to each member.');
  }
}

async function openMember(name: string, context: StepContext): Promise<OpenClassifier> {
  const member = await openClassifier(name, context);
  if (!member.stored) throw new UsageError(`"${name}" is built in and gives no probabilities, so it cannot vote.`);
  return member;
}

function describeData(options: Options, gathered: Gathered, trained: readonly OpenClassifier[]): Training {
  const { datasets, cost, seed, adapt } = options;
  const { training, validation, adaptation } = gathered;
  return {
    datasets,
    size: training.length,
    labels: Tally.of(training.map(({ label }) => label!)).toJSON(),
    origins: Tally.of(training.map(({ origin }) => origin)).toJSON(),
    realText: [...training, ...validation, ...adaptation].filter(holdsRealText).length,
    cost,
    seed,
    validation: validation.length > 0 ? { dataset: options.validation ?? null, size: validation.length } : undefined,
    adaptation: adapt === undefined ? undefined : { dataset: adapt, size: adaptation.length },
    partlyUnknown: trained.some(({ stored }) => isOfUnknownTraining(stored!.details)) || undefined,
  };
}

export function present(result: TrainResult): string {
  return [`${result.name}: ${result.learner}, scheme ${result.scheme}`, ...describeTraining(result)].join('\n');
}
