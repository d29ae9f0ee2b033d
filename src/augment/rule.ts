import { packagePath } from '../base/paths.js';
import { Random } from '../base/random.js';
import { overlaps, type Span } from '../text/span.js';
import { type Token, tokenize } from '../text/tokens.js';
import type { Augmenter, Draft, Source } from './augmenter.js';
import { distinctDrafts, type Edit } from './edits.js';
import { type Form, loadPhrases, PERSONS, type Person, type Spelling } from './phrases.js';
import { NEGATIONS, replaceWords, standsAlone, wholeSentences, wordSet } from './words.js';

const ADVERBS = wordSet(`
  not never just really already also almost nearly actually finally recently still even ever always often sometimes
  seriously honestly apparently reportedly allegedly later then since probably simply deliberately`);
const BEFORE_PARTICIPLE = wordSet(`
  have has had having havent hasnt hadnt ive youve weve theyve id hed youd theyd hes shes couldve wouldve shouldve
  am is are was were be been being im`);
/** Words that may stand between a subject and a verb that is still theirs: "I have been thinking about ...". */
const KEEPS_SUBJECT = wordSet(`
  to of about will would could should might may must can cant wont do did does dont didnt want wants wanted wanna
  going gonna try tries tried trying plan plans planned planning think thinks thought thinking decided need needs
  ready feel like considered considering keep`);

const SHARE_CHANGED = 0.5;

/** The ways to replace one phrase. */
type Site = readonly Draft[];

/** Swaps phrases for others of their set, in the same person, tense and case. */
export function ruleAugmenter(seed: number, file: string = packagePath('topics', 'phrases.yaml')): Augmenter {
  const phrases = loadPhrases(file);
  const draftsOf = (source: Source, copies: number): Draft[] => {
    const tokens = tokenize(source.text);
    const sites = sitesIn(source, tokens, phrases);
    if (sites.length === 0) return [];
    const random = new Random(seed, 'rule', source.id);
    const possible = sites.reduce((count, swaps) => count * (swaps.length + 1), 1) - 1;
    return distinctDrafts(source.text, Math.min(copies, possible), () => {
      const certain = random.pick(sites);
      const draft: Edit[] = [];
      for (const site of sites)
        if (site === certain || random.float() < SHARE_CHANGED) draft.push(...random.pick(site));
      return draft;
    });
  };
  return {
    name: 'rule',
    mayDrift: false,
    propose: async (sources, copies) => sources.map((source) => draftsOf(source, copies)),
  };
}

/** Words that both phrases begin or end with stay as the writer spelt them. */
function swap(tokens: readonly Token[], first: number, last: number, phrase: string): Edit[] {
  const words = phrase.split(' ');
  const canSpare = (): boolean => first < last && words.length > 1;
  for (; canSpare() && words[0] === tokens[first]!.normal; first++) words.shift();
  for (; canSpare() && words.at(-1) === tokens[last]!.normal; last--) words.pop();
  return replaceWords(tokens, first, last, words.join(' '));
}

function sitesIn(source: Source, tokens: readonly Token[], phrases: ReadonlyMap<string, Spelling[]>): Site[] {
  const { text } = source;
  let statements: Span[] | undefined;
  const sites: Site[] = [];
  for (let first = 0; first < tokens.length; first++) {
    const spelling = phrases
      .get(tokens[first]!.normal)
      ?.find(({ words }) => words.every((word, offset) => tokens[first + offset]?.normal === word));
    if (!spelling) continue;
    const last = first + spelling.words.length - 1;
    const span = { start: tokens[first]!.start, end: tokens[last]!.end };
    const touches = (other: Span): boolean => overlaps(other, span);
    if (spelling.isEvidence) statements ??= statementsOfRisk(source);
    const allowed = spelling.isEvidence ? statements!.some(touches) : !source.mentions.some(touches);
    const alternatives =
      allowed && isPlainUse(text, span, tokens, first, spelling) ? fitting(spelling, tokens, first) : [];
    if (alternatives.length > 0) sites.push(alternatives.map((phrase) => swap(tokens, first, last, phrase)));
    // The next token stays as it is, since a replacement of the one after it may have to mend an article there.
    first = ['a', 'an'].includes(tokens[last]!.normal) ? last + 1 : last;
  }
  return sites;
}

/** Elsewhere the same words may be a figure of speech: "I nearly killed myself in training." */
function statementsOfRisk(source: Source): Span[] {
  if (!source.atRisk) return [];
  return wholeSentences(source.text).filter((sentence) => source.matches.some((match) => overlaps(match, sentence)));
}

/** False for a name, part of a compound, a phrase across lines, and `not very`, where near-synonyms part ways. */
function isPlainUse(text: string, span: Span, tokens: readonly Token[], first: number, spelling: Spelling): boolean {
  const written = text.slice(span.start, span.end);
  const previous = tokens[first - 1];
  const midSentence = previous?.kind === 'word' && !text.slice(previous.end, span.start).includes('\n');
  if (midSentence && /^\p{Lu}\p{Ll}/u.test(written)) return false;
  if (midSentence && !spelling.isVerb && NEGATIONS.has(previous.normal)) return false;
  return standsAlone(text, span) && !/[^\S ]/.test(written);
}

function fitting(spelling: Spelling, tokens: readonly Token[], first: number): string[] {
  const subject = subjectOf(tokens, first);
  if (spelling.needsSubject && subject !== spelling.person) return [];
  const form = formOf(spelling.forms, tokens, first);
  return form ? spelling.alternatives(form, spelling.person ?? subject) : [];
}

function wordBefore(tokens: readonly Token[], position: number, ...skipped: ReadonlySet<string>[]): string {
  let before = position - 1;
  while (before >= 0 && skipped.some((words) => words.has(tokens[before]!.normal))) before--;
  return tokens[before]?.normal ?? '';
}

const AUXILIARIES = new Set([...BEFORE_PARTICIPLE].filter((word) => !personOf(word)));

function personOf(word: string): Person | undefined {
  return PERSONS.find(({ subjects }) => (subjects as readonly string[]).includes(word));
}

function subjectOf(tokens: readonly Token[], verb: number): Person | undefined {
  return personOf(wordBefore(tokens, verb, ADVERBS, AUXILIARIES, KEEPS_SUBJECT));
}

/** Nothing if the spelling leaves the tense open, as `put` does. */
function formOf(forms: readonly Form[], tokens: readonly Token[], verb: number): Form | undefined {
  if (forms.length === 1) return forms[0];
  if (forms.includes('participle') && BEFORE_PARTICIPLE.has(wordBefore(tokens, verb, ADVERBS))) return 'participle';
  const others = forms.filter((form) => form !== 'participle');
  return others.length === 1 ? others[0] : undefined;
}
