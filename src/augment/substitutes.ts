import type { Work } from '../base/work.js';
import { DEFAULT_EMBEDDING_MODEL, embed } from '../neural/encoder/embed.js';
import { dot } from '../stats/vectors.js';
import { SPEAKERS } from './stance.js';
import { NEGATIONS, valenceOf, wordSet } from './words.js';

/** Words that say who is meant. Changing one turns "my sister" into "my dog", or a report into a confession. */
const PEOPLE = wordSet(`
  friend friends mother mom mum father dad parent parents sister brother sibling siblings son daughter child children
  kid kids baby wife husband partner boyfriend girlfriend ex aunt uncle cousin grandma grandpa grandmother grandfather
  niece nephew family roommate classmate coworker colleague student patient client character man woman men women boy boys
  girl girls guy guys person people someone somebody anyone anybody everyone everybody others self`);

/** Words that say whether, when or how much. A masked model likes their opposites best, and none has a valence. */
const PIVOTS = wordSet(`
  always ever sometimes often rarely seldom again still anymore already yet now then once soon later ago before after
  second seconds minute minutes hour hours day days week weeks month months year years
  today tonight tomorrow yesterday last next first final finally forever almost nearly only just more less most least
  much many few little all every some any too enough even rather maybe perhaps used want wants wanted wanna wish wished
  need needs needed going gonna plan plans planned planning try tries tried trying decide decided start starts started
  starting begin began stop stops stopped stopping quit keep keeps kept continue finish finished end ends ended ending
  stay stayed staying leave leaves left leaving live lives lived living life alive here there away back gone down over
  off out better worse best worst easy easier hard harder goodbye hello joke joking kidding story novel fiction
  be am is are was were been being have has had having do does did done can could will would shall should may might
  must the and but for with from that this these those what which who whom whose when where why how than because
  something anything everything its yes well also very really not`);

/** Opposites that carry no valence. */
const OPPOSITES = `
  big,bigger,large,larger,huge/small,smaller,tiny,little long,longer/short,shorter old,older/new,young,younger high,higher/low,lower early,earlier/late fast,quickly/slow,slowly
  open,opened/close,closed,shut hot,warm/cold,cool light,bright/dark,heavy morning,mornings/night,nights,evening,evenings
  give,gave,given,giving/take,took,taken,taking come,came,coming/go,went buy,bought/sell,sold push,pushed/pull,pulled
  remember,remembered/forget,forgot ask,asked/answer,answered full/empty same,similar/different right,true/false
  inside/outside rise,rose,risen,increased/fall,fell,fallen,decreased pass,passed/fail,failed awake,wake/asleep,sleep
  hired/fired married/divorced,single sober/drunk real/fake past/future top,upper/bottom,lower upstairs/downstairs together/apart near/far`
  .trim()
  .split(/\s+/)
  .map((pair) => pair.split('/').map((side) => new Set(side.split(','))));

const NEGATING_AFFIX = /^(?:un|in|im|ir|il|dis|non|mis)|(?:less|ful)$/g;

export function isFixedWord(word: string): boolean {
  return [NEGATIONS, PEOPLE, PIVOTS, ...SPEAKERS].some((words) => words.has(word));
}

function endingOf(word: string): string {
  return /(?:ing|ly|(?<![su])s)$/.exec(word)?.[0] ?? '';
}

/** Whether a word may stand for another: the same feeling and ending, no opposite, and nothing that the label rests on. */
export function maySubstitute(normal: string, word: string): boolean {
  const [before, after] = [valenceOf(normal), valenceOf(word)];
  return (
    /^[a-z]{3,}$/.test(word) &&
    !isFixedWord(word) &&
    Math.sign(before) === Math.sign(after) &&
    Math.abs(before - after) <= 1 &&
    endingOf(normal) === endingOf(word) &&
    ![normal, normal.replace(NEGATING_AFFIX, '')].some(
      (stem) => stem === word || stem === word.replace(NEGATING_AFFIX, ''),
    ) &&
    !OPPOSITES.some(([one, other]) => (one!.has(normal) && other!.has(word)) || (other!.has(normal) && one!.has(word)))
  );
}

const LEAST_WORD_SIMILARITY = 0.5;

/** A masked model offers whatever fits the gap: "feed" for "bury". Words' own embeddings tell which mean the same. */
export class WordSenses {
  readonly #vectors = new Map<string, Float32Array>();

  async learn(words: readonly string[], work: Work): Promise<void> {
    const unknown = [...new Set(words)].filter((word) => !this.#vectors.has(word));
    const vectors = await embed(DEFAULT_EMBEDDING_MODEL, unknown, work);
    for (const [index, word] of unknown.entries()) this.#vectors.set(word, vectors[index]!);
  }

  areClose(first: string, second: string): boolean {
    return dot(this.#vectors.get(first)!, this.#vectors.get(second)!) >= LEAST_WORD_SIMILARITY;
  }
}
