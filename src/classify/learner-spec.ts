import { UsageError } from '../base/errors.js';

export const DEFAULT_LEARNER = 'embedding';
export const LEARNER_FORMS = 'svm, embedding[:MODEL], transformer:MODEL or committee:A,B,C';

/** Splits a spec such as `transformer:distilbert/distilbert-base-uncased` at its first colon. */
export function parseLearnerSpec(spec: string): { kind: string; argument?: string } {
  const [kind = '', ...rest] = spec.split(':');
  return { kind, argument: rest.length > 0 ? rest.join(':') : undefined };
}

/** A committee's member is either a learner or the name of a trained classifier, and a name has no colon. */
export function namesLearner(member: string): boolean {
  return member === 'svm' || member === 'embedding' || member.includes(':');
}

/** The members that a committee's spec lists, and none for any other spec. */
export function committeeMembers(spec: string): string[] {
  const { kind, argument = '' } = parseLearnerSpec(spec);
  if (kind !== 'committee') return [];
  const members = argument.split(',').map((member) => member.trim());
  if (members.length < 2 || members.includes('') || new Set(members).size < members.length) {
    throw new UsageError('A committee needs two or more different members, as in committee:svm,embedding.');
  }
  if (members.some((member) => member.startsWith('committee:'))) {
    throw new UsageError('To put one committee in another, train it first and list it by name.');
  }
  return members;
}

export const BUILT_IN_CLASSIFIERS: readonly string[] = ['patterns', 'dictionary-v1', 'dictionary-v2'];
