import type { Passage, Stretch } from './passage.js';

/** The most words that one match may cover, so that a set of positions fits in an integer. */
export const LONGEST_MATCH = 30;
const REACHABLE = 2 ** (LONGEST_MATCH + 1) - 1;

/** Where a match is being tried. */
export interface Cursor {
  readonly passage: Passage;
  sentence: Stretch;
  start: number;
}

/**
 * A compiled pattern. It follows every way of matching at once and never backtracks, so the work at each word of a
 * text is bounded by the pattern's size, whatever the text.
 */
export interface Matcher {
  /** From a set of positions to the set reached after matching. Bit N stands for N words past the cursor's start. */
  advance(positions: number, cursor: Cursor): number;
  /** The words that a match can begin with, if they are known. */
  readonly first?: ReadonlySet<string>;
  /** Every match holds one of these words, if any such are known. */
  readonly anchors?: ReadonlySet<string>;
  /** Set when the matcher takes any one of these words and nothing else. */
  readonly words?: ReadonlySet<string>;
  /** How many parts it has, with each use of a term counted. */
  readonly size: number;
}

type Test = (position: number, cursor: Cursor) => boolean;

function keep(positions: number, cursor: Cursor, test: Test): number {
  let kept = 0;
  for (let rest = positions; rest !== 0; rest &= rest - 1) {
    const bit = rest & -rest;
    if (test(cursor.start + 31 - Math.clz32(bit), cursor)) kept |= bit;
  }
  return kept;
}

/** Takes one word that passes the test. */
export function oneWord(test: Test): Matcher {
  const inSentence: Test = (position, cursor) => position < cursor.sentence.to && test(position, cursor);
  return { size: 1, advance: (positions, cursor) => (keep(positions, cursor, inSentence) << 1) & REACHABLE };
}

/** Takes nothing, and holds where the test does. */
export function boundary(test: Test): Matcher {
  return { size: 1, advance: (positions, cursor) => keep(positions, cursor, test) };
}

export function anyOfWords(words: ReadonlySet<string>): Matcher {
  const { advance } = oneWord((position, { passage }) => words.has(passage.words[position]!));
  return { size: 1, advance, first: words, anchors: words, words };
}

/** Skips up to `longest` words that `step` takes. */
export function gap(longest: number, step: Matcher): Matcher {
  return {
    size: longest,
    advance(positions, cursor): number {
      let reached = positions;
      let newest = positions;
      for (let skipped = 0; skipped < longest && newest !== 0; skipped++) {
        newest = step.advance(newest, cursor) & ~reached;
        reached |= newest;
      }
      return reached;
    },
  };
}

export function optional(inner: Matcher): Matcher {
  return { size: inner.size + 1, advance: (positions, cursor) => positions | inner.advance(positions, cursor) };
}

export function notAhead(inner: Matcher): Matcher {
  const { advance } = boundary((position, cursor) => inner.advance(1 << (position - cursor.start), cursor) === 0);
  return { size: inner.size + 1, advance };
}

export function sequence(parts: readonly Matcher[]): Matcher {
  if (parts.length === 1) return parts[0]!;
  return {
    size: sizeOf(parts),
    first: parts[0]!.first,
    anchors: rarest(parts.map((part) => part.anchors)),
    advance(positions, cursor): number {
      let reached = positions;
      for (let index = 0; index < parts.length && reached !== 0; index++)
        reached = parts[index]!.advance(reached, cursor);
      return reached;
    },
  };
}

export function choice(given: readonly Matcher[]): Matcher {
  const single = union(given.flatMap((option) => (option.words ? [option.words] : [])))!;
  const options = [...(single.size > 0 ? [anyOfWords(single)] : []), ...given.filter((option) => !option.words)];
  if (options.length === 1) return options[0]!;
  const unindexed = options.filter((option) => !option.first);
  const byFirstWord = indexBy(options, (option) => option.first ?? []);
  return {
    size: sizeOf(options),
    first: union(options.map((option) => option.first)),
    anchors: union(options.map((option) => option.anchors)),
    advance(positions, cursor): number {
      let reached = 0;
      for (const option of unindexed) reached |= option.advance(positions, cursor);
      for (let rest = positions; rest !== 0; rest &= rest - 1) {
        const bit = rest & -rest;
        const candidates = byFirstWord.get(cursor.passage.words[cursor.start + 31 - Math.clz32(bit)] ?? '');
        if (candidates) for (const option of candidates) reached |= option.advance(bit, cursor);
      }
      return reached;
    },
  };
}

/** Lists each item under every one of its words. */
export function indexBy<Item>(items: readonly Item[], wordsOf: (item: Item) => Iterable<string>): Map<string, Item[]> {
  const index = new Map<string, Item[]>();
  for (const item of items) {
    for (const word of wordsOf(item)) {
      if (!index.get(word)?.push(item)) index.set(word, [item]);
    }
  }
  return index;
}

type Words = ReadonlySet<string> | undefined;

const COMMON_WORDS = new Set(
  `i to the and a my it of not is that in me for but am have so do this just with you was be on can like he she they
  at all or if about out up as what will are no had been would her him his them we your feel know want think get go
  going time there here how when why even from one life make people because really now over off down by an some`.split(
    /\s+/,
  ),
);

/** The set least likely to be met in a text. Beyond the commonest words, the shorter are taken to be more frequent. */
export function rarest(sets: readonly Words[]): Words {
  let best: Words;
  let lowest = Number.POSITIVE_INFINITY;
  for (const words of sets) {
    if (!words) continue;
    let frequency = 0;
    for (const word of words) frequency += (COMMON_WORDS.has(word) ? 1 : 0.01) / word.length ** 2;
    if (frequency < lowest) [best, lowest] = [words, frequency];
  }
  return best;
}

function union(sets: readonly Words[]): Words {
  const all = new Set<string>();
  for (const words of sets) {
    if (!words) return undefined;
    for (const word of words) all.add(word);
  }
  return all;
}

function sizeOf(parts: readonly Matcher[]): number {
  return parts.reduce((size, part) => size + part.size, 1);
}
