import { UsageError } from '../base/errors.js';
import { Random } from '../base/random.js';
import type { Scheme } from '../corpus/scheme.js';
import { overlaps, type Span } from '../text/span.js';
import { tokenize } from '../text/tokens.js';
import type { Augmenter, Draft, Source } from './augmenter.js';
import { distinctDrafts } from './edits.js';
import { NEGATIONS, sentencesOfWords, spanOver, valenceOf } from './words.js';

export const LONGEST_CUT = 280;
const SHORTEST_AIM = 70;
const FEWEST_WORDS = 4;
/** What is kept on each side of the evidence when its sentence runs on past the limit. */
const WORDS_OF_CONTEXT = 10;

interface Layout {
  readonly words: readonly Span[];
  /** For each word, the first and last word of its sentence. */
  readonly sentences: readonly Stretch[];
  /** Whether a cut may follow each word. */
  readonly mayEnd: readonly boolean[];
}

/** Words by their positions, both included. */
interface Stretch {
  readonly first: number;
  readonly last: number;
}

/** Cuts a post down to one stretch of microblog length. */
export function truncateAugmenter(seed: number, scheme: Scheme): Augmenter {
  if (!scheme.patterns && !scheme.keywords) {
    throw new UsageError(
      `truncate must know where a label's evidence is. Give the scheme ${scheme.name} patterns or keywords.`,
    );
  }
  const graded = scheme.atRisk.length > 1;
  const cutsOf = (source: Source, copies: number): Draft[] => {
    const { text } = source;
    const layout = layoutOf(source);
    if (layout.words.length <= FEWEST_WORDS) return [];
    const cores = coresOf(source, layout, graded).filter((core) => lengthOf(layout, core) <= LONGEST_CUT);
    if (cores.length === 0) return [];
    const random = new Random(seed, 'truncate', source.id);
    const longest = Math.min(LONGEST_CUT, text.length - 1);
    const shortest = Math.min(SHORTEST_AIM, longest / 2);
    return distinctDrafts(text, copies, () => {
      const aim = shortest + random.float() * (longest - shortest);
      const { first, last } = grow(layout, random.pick(cores), aim, random);
      const kept = last - first + 1;
      if (kept < FEWEST_WORDS || kept === layout.words.length) return [];
      return [
        { start: 0, end: layout.words[first]!.start, text: '' },
        { start: layout.words[last]!.end, end: text.length, text: '' },
      ];
    });
  };
  return {
    name: 'truncate',
    mayDrift: false,
    propose: async (sources, copies) => sources.map((source) => cutsOf(source, copies)),
  };
}

function layoutOf({ text, mentions }: Source): Layout {
  const layout = { words: [] as Span[], sentences: [] as Stretch[], mayEnd: [] as boolean[] };
  for (const words of sentencesOfWords(text)) {
    const sentence = { first: layout.words.length, last: layout.words.length + words.length - 1 };
    const span = spanOver(words);
    // Half of such a sentence may say the opposite of the whole.
    const staysWhole =
      mentions.some((mention) => overlaps(mention, span)) ||
      tokenize(text.slice(span.start, span.end)).some((token) => NEGATIONS.has(token.normal));
    words.forEach((word, position) => {
      layout.words.push(word);
      layout.sentences.push(sentence);
      layout.mayEnd.push(position === words.length - 1 || (!staysWhole && position >= FEWEST_WORDS - 1));
    });
  }
  return layout;
}

function lengthOf({ words }: Layout, { first, last }: Stretch): number {
  return words[last]!.end - words[first]!.start;
}

/** The stretches of which a child must hold one. `graded` says that the scheme has several levels of risk. */
function coresOf(source: Source, layout: Layout, graded: boolean): Stretch[] {
  const { atRisk, matches, mentions } = source;
  const { words, sentences } = layout;
  // With no label, or no match to show where the risk lies, any cut might remove the evidence.
  if (atRisk !== false && matches.length === 0) return [];
  if (mentions.length === 0) return coresByFeeling(source.text, layout);
  const anyMatchWillDo = atRisk && !graded;
  const evidence = anyMatchWillDo ? matches : [spanOver(mentions)];
  return evidence.map((span) => {
    const first = words.findIndex((word) => word.end > span.start);
    const last = words.findLastIndex((word) => word.start < span.end);
    const whole = { first: sentences[first]!.first, last: sentences[last]!.last };
    if (!anyMatchWillDo) {
      // The phrases alone do not settle the label, so what qualifies them stays too: "That was years ago."
      return { first: sentences[whole.first - 1]?.first ?? 0, last: sentences[whole.last + 1]?.last ?? whole.last };
    }
    if (lengthOf(layout, whole) <= LONGEST_CUT) return whole;
    return {
      first: Math.max(whole.first, first - WORDS_OF_CONTEXT),
      last: Math.min(whole.last, last + WORDS_OF_CONTEXT),
    };
  });
}

/** For a label such as `anxiety`, the evidence is the darkest wording. In a post with none, any sentence will do. */
function coresByFeeling(text: string, { words, sentences, mayEnd }: Layout): Stretch[] {
  const valences = words.map(({ start, end }) => valenceOf(text.slice(start, end).toLowerCase().replace(/\W/g, '')));
  const darkest = valences.reduce((lowest, valence) => Math.min(lowest, valence), 0);
  return valences.flatMap((valence, position) => {
    const { first } = sentences[position]!;
    const anchors = darkest < 0 ? valence === darkest : position === first;
    return anchors ? { first, last: mayEnd.indexOf(true, position) } : [];
  });
}

/** Adds whole sentences before the core, then words after it, while they fit. */
function grow(layout: Layout, core: Stretch, aim: number, random: Random): Stretch {
  let { first, last } = core;
  const shareBefore = last === layout.words.length - 1 ? 1 : random.float();
  const aimBefore = aim * shareBefore + lengthOf(layout, core) * (1 - shareBefore);
  while (first > 0 && lengthOf(layout, { first: layout.sentences[first - 1]!.first, last }) <= aimBefore) {
    first = layout.sentences[first - 1]!.first;
  }
  for (let next = last + 1; next < layout.words.length && lengthOf(layout, { first, last: next }) <= aim; next++) {
    if (layout.mayEnd[next]) last = next;
  }
  return { first, last };
}
