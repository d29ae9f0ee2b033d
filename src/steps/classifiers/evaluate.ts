import type { z } from 'zod';
import { sum, Tally } from '../../base/collections.js';
import { Failure } from '../../base/errors.js';
import { isOfUnknownTraining } from '../../classify/details.js';
import { holdsRealText } from '../../corpus/sample.js';
import { collapseLabel, commonScheme, labelMapping, labelsOf } from '../../corpus/scheme.js';
import { type AnswerSheet, collectAnswers, type TestPost } from '../../evaluate/answer-sheet.js';
import { compare, type Evaluation } from '../../evaluate/evaluation.js';
import { formatReasons } from '../../evaluate/summary.js';
import type { StepContext } from '../core/step.js';
import { saveAnswers } from './answers.js';
import { comparedClassifiers, type evaluateOptions, evaluationName } from './index.js';
import { type OpenClassifier, openClassifier } from './open.js';
import { seenBy } from './seen.js';

export { summarise as present } from '../../evaluate/summary.js';

export async function run(options: z.output<typeof evaluateOptions>, context: StepContext): Promise<Evaluation> {
  const dataset = context.workspace.dataset(options.dataset);
  const names = comparedClassifiers(options);
  const classifiers: OpenClassifier[] = [];
  for (const name of names) {
    classifiers.push(await openClassifier(name, context, { ...options, dataScheme: dataset.scheme }));
  }
  const scheme = commonScheme([dataset, ...classifiers].map((each) => each.scheme));
  const seen = seenBy(classifiers);
  const leftOut = new Tally();
  let realText = 0;
  function* testPosts(): Generator<TestPost> {
    for (const member of dataset.members()) {
      const reason = member.label === null ? 'unlabelled' : seen.overlap(member);
      if (reason) {
        leftOut.add(reason);
        continue;
      }
      if (holdsRealText(member)) realText++;
      yield { ...member, label: collapseLabel(member.label!, dataset.scheme, scheme) };
    }
  }
  const sheet = await collectAnswers(classifiers, testPosts(), scheme, dataset.item.details.size, context);
  if (sheet.posts.length === 0) {
    const reasons = formatReasons({ ...leftOut.toJSON(), ...sheet.notAssessed.toJSON() }) || 'it is empty';
    throw new Failure(
      `No post of "${dataset.name}" can be scored (${reasons}). A test set needs labelled English posts that were not used in training or adaptation: make one with \`understudy split\`.`,
    );
  }

  const comparison = await compare(names, sheet, options.seed, context);
  const evaluation: Evaluation = {
    ...comparison.classifiers[0]!,
    name: evaluationName(options),
    dataset: dataset.name,
    scheme: scheme.name,
    labels: labelsOf(scheme),
    n: sheet.total,
    realText,
    groups: new Set(sheet.posts.map(({ group }) => group)).size,
    notAssessed: sum(sheet.notAssessed.values()),
    notAssessedReasons: sheet.notAssessed.toJSON(),
    leftOut: leftOut.toJSON(),
    labelMapping: Object.fromEntries(
      [dataset, ...classifiers].map((each) => [each.name, labelMapping(each.scheme, scheme)]),
    ),
    warnings: warningsAbout(classifiers, sheet),
    ...comparison,
  };
  await context.run.writeItem(evaluation.name, 'evaluation', evaluation, (folder) => saveAnswers(sheet, folder));
  return evaluation;
}

function warningsAbout(classifiers: readonly OpenClassifier[], { posts }: AnswerSheet): string[] {
  const warnings = classifiers
    .filter(({ stored }) => stored && isOfUnknownTraining(stored.details))
    .map(({ name }) => `${name} was trained elsewhere, so overlap with its training data cannot be ruled out.`);
  if (posts.every(({ truth }) => truth === posts[0]!.truth)) {
    warnings.push('Every post has the same label, so only accuracy means much here.');
  }
  return warnings;
}
