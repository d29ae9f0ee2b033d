import { z } from 'zod';
import { readYaml } from '../base/resources.js';
import { verbForms } from '../text/inflections.js';
import { tokenize } from '../text/tokens.js';

export const FORMS = ['base', 'present', 'past', 'participle', 'continuous'] as const;
export type Form = (typeof FORMS)[number];

/** What `{self}`, `{their}` and `{life}` become, and the subjects that call for them. */
export const PERSONS = [
  { subjects: ['i', 'im', 'ive', 'id', 'ill'], self: 'myself', their: 'my', life: 'life' },
  { subjects: ['you', 'youre', 'youve', 'youd', 'youll'], self: 'yourself', their: 'your', life: 'life' },
  { subjects: ['he', 'hes', 'hed'], self: 'himself', their: 'his', life: 'life' },
  { subjects: ['she', 'shes'], self: 'herself', their: 'her', life: 'life' },
  { subjects: ['we', 'weve'], self: 'ourselves', their: 'our', life: 'lives' },
  { subjects: ['they', 'theyre', 'theyve', 'theyd'], self: 'themselves', their: 'their', life: 'lives' },
] as const;
export type Person = (typeof PERSONS)[number];

const VERB = /\[([a-z]+)\]/;
const PRONOUN = /\{(self|their|life)\}/g;
const ONLY_WRITTEN = /^\+/;

const phrase = z
  .string()
  .refine((text) => /^\+?[^[\]{}+]+$/.test(text.replace(VERB, 'x').replace(PRONOUN, 'x')) && /\p{L}/u.test(text), {
    error: 'a phrase is words with at most one [verb], and any of {self}, {their} and {life}',
  });
const phraseSet = z
  .string()
  .transform((line) => line.split('|').map((part) => part.trim()))
  .pipe(z.array(phrase).min(2, 'separate at least two phrases with |'))
  .refine((set) => new Set(set.map((each) => VERB.test(each))).size === 1, 'mark a [verb] in all phrases or in none');
const phraseFile = z.strictObject({
  irregular: z.record(z.string(), z.tuple([z.string(), z.string(), z.string(), z.string()])).default({}),
  evidence: z.array(phraseSet).default([]),
  general: z.array(phraseSet).default([]),
});

/** A phrase as it may be found in a text. */
export interface Spelling {
  readonly words: readonly string[];
  /** The verb forms that are spelt this way. */
  readonly forms: Form[];
  readonly person?: Person;
  /** True if its pronoun may mean someone other than the subject, as in `ended her life`. */
  readonly needsSubject: boolean;
  readonly isVerb: boolean;
  readonly isEvidence: boolean;
  /** The other phrases of its set. With no person, only those that need none. */
  alternatives(form: Form, person: Person | undefined): string[];
}

/** Every spelling of every phrase, under its first word, longest first. */
export function loadPhrases(file: string): Map<string, Spelling[]> {
  const { irregular, evidence, general } = readYaml(file, phraseFile);
  const conjugations = new Map(Object.entries(irregular).map(([verb, forms]) => [verb, [verb, ...forms]]));
  const conjugate = (verb: string, form: Form): string => {
    if (!conjugations.has(verb)) {
      const [base, present, past, continuous] = verbForms(verb);
      conjugations.set(verb, [base!, present!, past!, past!, continuous!]);
    }
    return conjugations.get(verb)![FORMS.indexOf(form)]!;
  };
  const isPersonal = (pattern: string): boolean => pattern.includes('{');
  const spell = (pattern: string, form: Form, person: Person | undefined): string =>
    pattern
      .replace(ONLY_WRITTEN, '')
      .replace(VERB, (_, verb: string) => conjugate(verb, form))
      .replace(PRONOUN, (_, slot: 'self' | 'their' | 'life') => person![slot]);

  const spellings = new Map<string, Spelling[]>();
  const add = (pattern: string, set: readonly string[], form: Form, person: Person | undefined): void => {
    const words = tokenize(spell(pattern, form, person)).map((token) => token.normal);
    const known = spellings.get(words[0]!) ?? [];
    const same = known.find((spelling) => spelling.words.join(' ') === words.join(' '));
    if (same) {
      if (!same.forms.includes(form)) same.forms.push(form);
      return;
    }
    known.push({
      words,
      forms: [form],
      person,
      needsSubject: isPersonal(pattern) && !/\{self\}|\bown\b/.test(pattern),
      isVerb: VERB.test(pattern),
      isEvidence: evidence.includes(set as string[]),
      alternatives: (wanted, subject) =>
        set
          .filter((other) => other !== pattern && (subject || !isPersonal(other)))
          .map((other) => spell(other, wanted, subject)),
    });
    spellings.set(
      words[0]!,
      known.sort((first, second) => second.words.length - first.words.length),
    );
  };
  for (const set of [...evidence, ...general]) {
    for (const pattern of set.filter((each) => !ONLY_WRITTEN.test(each))) {
      for (const form of VERB.test(pattern) ? FORMS : FORMS.slice(0, 1)) {
        for (const person of isPersonal(pattern) ? PERSONS : [undefined]) add(pattern, set, form, person);
      }
    }
  }
  return spellings;
}
