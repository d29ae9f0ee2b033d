import { z } from 'zod';
import { readYaml, resourcePath } from '../base/resources.js';
import type { Scheme } from '../corpus/scheme.js';
import { type Answers, CANNOT_TELL, CHOICE_KEYS, holds, nextQuestion, type Question } from './flow.js';

/** The questionnaire that asks only for the dataset's own label. */
export const PLAIN = 'labels';

// A key that looks like a number would jump the order of an object, and one such as `constructor` is in every object.
const questionId = z
  .string()
  .regex(/^[a-z][\w-]*$/i)
  .refine((id) => !(id in {}), 'this word is reserved');
const condition = z.record(z.string(), z.array(z.string()).min(1)).default({});

const questionnaireFile = z
  .strictObject({
    name: z
      .string()
      .min(1)
      .refine((name) => name !== PLAIN, 'this name is reserved'),
    questions: z
      .array(
        z.strictObject({
          id: questionId,
          ask: z.string(),
          when: condition,
          several: z.boolean().default(false),
          choices: z
            .array(z.strictObject({ id: z.string().min(1), means: z.string() }))
            .min(1)
            .max(CHOICE_KEYS.length),
        }),
      )
      .min(1),
    /** For each scheme, rules of which the first that fits gives the label. */
    labels: z.record(z.string(), z.array(z.strictObject({ label: z.string(), when: condition })).min(1)),
  })
  .superRefine(({ questions, labels }, context) => {
    const check = (when: Answers, asked: readonly Question[], place: string): void => {
      for (const [id, wanted] of Object.entries(when)) {
        const choices = asked.find((question) => question.id === id)?.choices.map((choice) => choice.id) ?? [];
        if (wanted.some((choice) => !choices.includes(choice))) {
          context.addIssue(`${place} depends on an answer that no earlier question "${id}" offers.`);
        }
      }
    };
    for (const [place, { id, when }] of questions.entries())
      check(when, questions.slice(0, place), `The question ${id}`);
    for (const { label, when } of Object.values(labels).flat()) check(when, questions, `The label ${label}`);
    if (new Set(questions.map(({ id }) => id)).size < questions.length)
      context.addIssue('Two questions have the same id.');
    if (Object.keys(labels).length === 0) context.addIssue('labels must give rules for at least one scheme.');
  });

export interface Questionnaire {
  readonly name: string;
  readonly questions: readonly Question[];
  readonly labels: Readonly<Record<string, readonly { readonly label: string; readonly when: Answers }[]>>;
}

export function loadQuestionnaire(nameOrPath: string, scheme: Scheme): Questionnaire {
  if (nameOrPath !== PLAIN) return readYaml(resourcePath('topics/questionnaires', nameOrPath), questionnaireFile);
  const choices = scheme.labels.map(({ name, definition }) => ({ id: name, means: definition }));
  return {
    name: PLAIN,
    questions: [{ id: 'label', ask: 'Which label fits the post?', when: {}, several: false, choices }],
    labels: { [scheme.name]: choices.map(({ id }) => ({ label: id, when: { label: [id] } })) },
  };
}

/** The label that some answers give under a scheme, or null if the reviewer could not tell something that it rests on. */
export function labelFrom({ questions, labels }: Questionnaire, scheme: string, answers: Answers): string | null {
  const isUnknown = (id: string): boolean =>
    answers[id]?.includes(CANNOT_TELL) ?? Object.keys(questions.find((each) => each.id === id)!.when).some(isUnknown);
  for (const { label, when } of labels[scheme]!) {
    if (holds(when, answers)) return label;
    const couldHold = Object.entries(when).every(([id, wanted]) => isUnknown(id) || holds({ [id]: wanted }, answers));
    if (couldHold) return null;
  }
  return null;
}

/** Whether these are exactly the answers that one pass through the questions could give. */
export function areComplete(questions: readonly Question[], answers: Answers): boolean {
  const walked: Record<string, readonly string[]> = {};
  for (let asked = nextQuestion(questions, walked); asked; asked = nextQuestion(questions, walked)) {
    const given = answers[asked.id];
    if (!given || (!asked.several && given.length !== 1)) return false;
    const offered = asked.choices.map(({ id }) => id);
    if (given.join() !== CANNOT_TELL && given.some((choice) => !offered.includes(choice))) return false;
    walked[asked.id] = given;
  }
  return Object.keys(walked).length === Object.keys(answers).length;
}
