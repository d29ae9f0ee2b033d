import { messageOf, UsageError } from '../base/errors.js';
import { tokenize } from '../text/tokens.js';
import { choice, indexBy, type Matcher, rarest } from './matchers.js';
import { type PackFile, packPath, type RuleEntry, readPackFile } from './pack-file.js';
import { Passage, type Spellings, type Stretch } from './passage.js';
import { type PatternMatch, type Rule, Search } from './search.js';
import { PatternCompiler } from './syntax.js';

export type { PatternMatch };

interface RulePattern {
  readonly rule: Rule;
  readonly pattern: Matcher;
}

/** Rules that find categories of wording in a text. */
export class Pack {
  /** Each category, with its line of advice if it has one. */
  readonly categories: ReadonlyMap<string, string | undefined>;
  readonly #spellings: Spellings;
  readonly #vocabulary: ReadonlySet<string>;
  /** A pattern is tried only on a sentence that holds one of its anchor words. */
  readonly #byAnchor: ReadonlyMap<string, readonly RulePattern[]>;
  readonly #unanchored: readonly RulePattern[];

  constructor(
    readonly name: string,
    file: PackFile,
  ) {
    const categories = Object.entries(file.categories);
    if (categories.length === 0) throw new UsageError(`The pack ${name} has no categories, so it can match nothing.`);
    this.categories = new Map(categories.map(([category, { advice }]) => [category, advice]));
    this.#spellings = spellingsOf(file);
    const terms = new Map(Object.entries(file.terms).map(([term, patterns]) => [term, patterns.join(' | ')]));
    const compiler = new PatternCompiler(terms, this.#spellings);
    const rules = categories.flatMap(([category, entry]) =>
      entry.rules.map((rule) => this.#compile(compiler, category, rule)),
    );
    this.#vocabulary = compiler.vocabulary;
    const patterns = rules.flatMap((rule) => rule.match.map((pattern) => ({ rule, pattern })));
    this.#byAnchor = indexBy(patterns, (pattern) => anchorsOf(pattern) ?? []);
    this.#unanchored = patterns.filter((pattern) => !anchorsOf(pattern));
  }

  /** The matches in order of position. Those of one category never overlap. */
  match(text: string): PatternMatch[] {
    const byCategory = Map.groupBy(
      this.#find(text, Number.POSITIVE_INFINITY).sort(byPosition),
      (match) => match.category,
    );
    return [...byCategory.values()].flatMap(joinOverlaps).sort(byPosition);
  }

  test(text: string): boolean {
    return this.#find(text, 1).length > 0;
  }

  #find(text: string, enough: number): PatternMatch[] {
    const matches: PatternMatch[] = [];
    const passage = new Passage(text, this.#spellings, this.#vocabulary);
    if (this.#unanchored.length === 0 && !passage.words.some((word) => this.#byAnchor.has(word))) return matches;
    const search = new Search(passage);
    for (const sentence of search.sentences) {
      const due = this.#patternsFor(passage.words, sentence);
      const before = matches.length;
      for (const [rule, patterns] of due) if (!rule.fallback) search.collect(rule, patterns, sentence, matches);
      if (matches.length === before) {
        for (const [rule, patterns] of due) if (rule.fallback) search.collect(rule, patterns, sentence, matches);
      }
      if (matches.length >= enough) return matches;
    }
    return matches;
  }

  #patternsFor(words: readonly string[], { from, to }: Stretch): Map<Rule, Matcher[]> {
    const due = new Map<Rule, Matcher[]>();
    const add = ({ rule, pattern }: RulePattern): void => {
      const patterns = due.get(rule);
      if (!patterns) due.set(rule, [pattern]);
      else if (!patterns.includes(pattern)) patterns.push(pattern);
    };
    this.#unanchored.forEach(add);
    for (let position = from; position < to; position++) this.#byAnchor.get(words[position]!)?.forEach(add);
    return due;
  }

  #compile(compiler: PatternCompiler, category: string, { match, within, fallback, ...conditions }: RuleEntry): Rule {
    const compile = (pattern: string): Matcher => {
      try {
        return compiler.compile(pattern);
      } catch (error) {
        throw new UsageError(
          `In the pack ${this.name}, the ${category} pattern "${pattern.slice(0, 200)}" is wrong: ${messageOf(error)}.`,
        );
      }
    };
    const anyOf = (patterns?: readonly string[]): Matcher | undefined => patterns && choice(patterns.map(compile));
    return {
      category,
      within,
      fallback,
      match: match.map(compile),
      with: anyOf(conditions.with),
      unless: anyOf(conditions.unless),
      notAfter: anyOf(conditions.notAfter),
      notBefore: anyOf(conditions.notBefore),
    };
  }
}

function anchorsOf({ rule, pattern }: RulePattern): ReadonlySet<string> | undefined {
  return rarest([pattern.anchors, rule.within ? undefined : rule.with?.anchors]);
}

function spellingsOf(file: PackFile): Spellings {
  const wordsOf = (text: string): string[] => tokenize(text).map((token) => token.normal);
  return new Map(
    Object.entries(file.spellings).flatMap(([meant, variants]) =>
      variants.flatMap(wordsOf).map((variant) => [variant, wordsOf(meant)] as const),
    ),
  );
}

function byPosition(first: PatternMatch, second: PatternMatch): number {
  return first.start - second.start || second.end - first.end;
}

function joinOverlaps(sorted: readonly PatternMatch[]): PatternMatch[] {
  const joined: PatternMatch[] = [];
  for (const match of sorted) {
    const last = joined.at(-1);
    if (!last || match.start >= last.end) joined.push(match);
    else if (match.end > last.end) joined[joined.length - 1] = { ...last, end: match.end };
  }
  return joined;
}

const bundled = new Map<string, Pack>();

/** A bundled pack, compiled once a process, or a user's YAML file, read afresh since it may have been edited. */
export function loadPack(nameOrPath: string): Pack {
  const known = bundled.get(nameOrPath);
  if (known) return known;
  const path = packPath(nameOrPath);
  const pack = new Pack(nameOrPath, readPackFile(path));
  if (path !== nameOrPath) bundled.set(nameOrPath, pack);
  return pack;
}
