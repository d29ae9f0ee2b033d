import type { Work } from '../../base/work.js';
import type { Classifier } from '../../classify/learner.js';
import { labelsOf, type Scheme } from '../../corpus/scheme.js';
import { type AnswerSheet, collectAnswers, type TestPost } from '../../evaluate/answer-sheet.js';
import { type Counts, type Rates, ratesOf } from './objectives.js';

/** Has classifiers answer test posts just as `evaluate` would. */
export function answer(
  classifiers: readonly Classifier[],
  posts: readonly TestPost[],
  scheme: Scheme,
  work: Work,
): Promise<AnswerSheet> {
  const contestants = classifiers.map((classifier) => ({ name: classifier.kind, classifier, rules: {} }));
  return collectAnswers(contestants, posts, scheme, posts.length, work);
}

export function countsOn({ scheme, posts }: AnswerSheet, contestant = 0): Counts {
  const atRisk = labelsOf(scheme).indexOf(scheme.atRisk[0]!);
  const count = (isAtRisk: boolean, flagged: boolean): number =>
    posts.filter(
      ({ truth, predicted }) => (truth === atRisk) === isAtRisk && (predicted[contestant] === atRisk) === flagged,
    ).length;
  return {
    found: count(true, true),
    missed: count(true, false),
    falseAlarms: count(false, true),
    cleared: count(false, false),
  };
}

export function ratesOn(sheet: AnswerSheet, contestant = 0): Rates {
  return ratesOf(countsOn(sheet, contestant));
}
