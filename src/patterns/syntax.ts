import { UsageError } from '../base/errors.js';
import { nounForms, verbForms } from '../text/inflections.js';
import { TAGS } from '../text/tags.js';
import {
  anyOfWords,
  boundary,
  choice,
  gap,
  LONGEST_MATCH,
  type Matcher,
  notAhead,
  oneWord,
  optional,
  sequence,
} from './matchers.js';
import { Passage, type Spellings } from './passage.js';

const LARGEST_PATTERN = 20_000;
const DEEPEST_NESTING = 50;

const LEXEME = /[()|?!]|[^\s()|?!]+/g;

const ANYTHING = oneWord(() => true);
const ANY_WORD = oneWord((position, { passage }) => !passage.isBreak(position));

const CLASSES = new Map<string, Matcher>([
  ['number', oneWord((position, { passage }) => /^\d/.test(passage.words[position]!))],
  ['capitalised', oneWord((position, { passage }) => /^\p{Lu}/u.test(passage.tokens[position]!.text))],
  ['start', boundary((position, { passage, sentence }) => position === sentence.from || passage.isBreak(position - 1))],
  ['end', boundary((position, { passage, sentence }) => position === sentence.to || passage.isBreak(position))],
  ...TAGS.map(
    (tag) => [tag, oneWord((position, cursor) => cursor.passage.tagAt(position, cursor.sentence) === tag)] as const,
  ),
]);

/** Compiles the patterns of one pack. docs/patterns.md gives the syntax. */
export class PatternCompiler {
  /** Every word that the patterns and spellings name. */
  readonly vocabulary: Set<string>;
  /** A term is null while it is being compiled. */
  readonly #compiled = new Map<string, Matcher | null>();
  #depth = 0;

  constructor(
    private readonly terms: ReadonlyMap<string, string>,
    private readonly spellings: Spellings,
  ) {
    this.vocabulary = new Set(spellings.keys());
  }

  compile(pattern: string): Matcher {
    const lexemes = (pattern.match(LEXEME) ?? []).reverse();
    const matcher = this.#choice(lexemes);
    if (lexemes.length > 0) throw new UsageError('a ")" closes nothing');
    return matcher;
  }

  #choice(lexemes: string[]): Matcher {
    const options = [this.#sequence(lexemes)];
    while (take(lexemes, '|')) options.push(this.#sequence(lexemes));
    const matcher = choice(options);
    if (matcher.size > LARGEST_PATTERN) throw new UsageError('with its terms written out, it has over 20,000 parts');
    return matcher;
  }

  #sequence(lexemes: string[]): Matcher {
    const parts: Matcher[] = [];
    while (lexemes.length > 0 && !'|)'.includes(lexemes.at(-1)!)) {
      const part = this.#part(lexemes);
      parts.push(take(lexemes, '?') ? optional(part) : part);
    }
    if (parts.length === 0) throw new UsageError('one of its alternatives is empty');
    return sequence(parts);
  }

  #part(lexemes: string[]): Matcher {
    if (++this.#depth > DEEPEST_NESTING) throw new UsageError(`it nests more than ${DEEPEST_NESTING} deep`);
    const lexeme = lexemes.pop();
    if (lexeme === undefined || '|)?'.includes(lexeme)) throw new UsageError('a "?" or "!" applies to nothing');
    const part =
      lexeme === '!' ? notAhead(this.#part(lexemes)) : lexeme === '(' ? this.#choice(lexemes) : this.#atom(lexeme);
    if (lexeme === '(' && !take(lexemes, ')')) throw new UsageError('a "(" is never closed');
    this.#depth--;
    return part;
  }

  #atom(lexeme: string): Matcher {
    const [, dots, longest] = /^(\.{2,3})(\d*)$/.exec(lexeme) ?? [];
    if (dots) {
      if (!longest || Number(longest) >= LONGEST_MATCH)
        throw new UsageError(`a window takes a size under ${LONGEST_MATCH}, as in "..3"`);
      return gap(Number(longest), dots === '..' ? ANY_WORD : ANYTHING);
    }
    const [, word, className] = /^([^<]*)<(\w+)>$/.exec(lexeme) ?? [];
    if (className) {
      const inClass = CLASSES.get(className);
      if (!inClass) throw new UsageError(`<${className}> is not one of: ${[...CLASSES.keys()].join(', ')}`);
      return word ? both(this.#atom(word), inClass) : inClass;
    }
    if (lexeme === '_') return ANY_WORD;
    if (lexeme.startsWith('$')) return this.#term(lexeme.slice(1));
    const inflect = lexeme.startsWith('~') ? verbForms : lexeme.endsWith('+') ? nounForms : undefined;
    const { words } = new Passage(lexeme.replace(/^~|\+$/, ''), this.spellings);
    if (words.length === 0)
      throw new UsageError(`"${lexeme}" cannot be matched: patterns ignore hyphens, quotes and slashes`);
    return sequence(
      words.map((each, index) => this.#words(inflect && index === words.length - 1 ? inflect(each) : [each])),
    );
  }

  #words(words: readonly string[]): Matcher {
    for (const word of words) this.vocabulary.add(word);
    return anyOfWords(new Set(words));
  }

  #term(name: string): Matcher {
    const known = this.#compiled.get(name);
    if (known) return known;
    if (known === null) throw new UsageError(`the term $${name} uses itself`);
    const pattern = this.terms.get(name);
    if (pattern === undefined) throw new UsageError(`there is no term $${name}`);
    this.#compiled.set(name, null);
    const matcher = this.compile(pattern);
    this.#compiled.set(name, matcher);
    return matcher;
  }
}

function take(lexemes: string[], wanted: string): boolean {
  return lexemes.at(-1) === wanted && lexemes.pop() !== undefined;
}

/** The word is tried first, since the class may need the tagger. */
function both(word: Matcher, inClass: Matcher): Matcher {
  const { first, anchors, size } = word;
  return {
    first,
    anchors,
    size,
    advance: (positions, cursor) => inClass.advance(word.advance(positions, cursor) >> 1, cursor),
  };
}
