import { digest } from '../base/digest.js';
import { Random } from '../base/random.js';
import { type Member, realSourcesOf } from '../corpus/sample.js';
import { labelsOf, type Scheme } from '../corpus/scheme.js';
import type { ModelRequest } from '../providers/provider.js';
import { sentenceSpans } from '../text/sentences.js';
import type { Composed, Slot } from './attempt.js';
import { drawOpening, type Stance, stanceAt, stancesOf } from './axes.js';
import { type ExampleSource, excerpt, formatExamples } from './examples.js';
import { type Prompt, schemeValues } from './prompt.js';
import type { Cell } from './quotas.js';
import type { Values } from './template.js';
import type { Topic } from './topics.js';

/** Everything that decides what a run asks for. */
export interface Design {
  readonly scheme: Scheme;
  readonly prompt: Prompt;
  readonly cells: readonly Cell[];
  /** Names the run's random streams. */
  readonly stream: string;
  readonly builtIn: boolean;
  readonly pairs?: boolean;
  readonly examples?: ExampleSource;
  readonly temperature?: number;
  readonly maxTokens?: number;
}

export const TOKENS_A_WORD = 1.3;
export const USUAL_WORDS = 50;
const TOKENS_TO_END_A_SENTENCE = 56;
const SERVER_TOKENS = { aPost: 600, aListedPost: 140 };
const POSTS_A_LIST = { fewest: 12, most: 28 };
/** Examples change only this often, so that a model can reuse its reading of them. */
const ATTEMPTS_A_ROUND = 4;
/** Steps by irrational fractions cover [0, 1) evenly, so that even a small run gets the intended mix. */
const STANCE_STEP = (Math.sqrt(5) - 1) / 2;
const LENGTH_STEP = Math.SQRT2 - 1;

/** Turns slots into requests. The same slot always gives the same request. */
export class Composer {
  readonly postsARequest: number;
  readonly #shared: Values;
  /** For each cell, its place among the cells of its label, and how many those are. */
  readonly #places: { row: number; rows: number }[];
  readonly #stances: Map<string, Stance[]>;
  readonly #start: number;

  /** `onQuote` hears of each post that goes into a prompt. */
  constructor(
    private readonly design: Design,
    private readonly onQuote: (post: Member) => void,
  ) {
    const { scheme, prompt, cells, stream, pairs } = design;
    const listed = Math.min(POSTS_A_LIST.most, Math.max(POSTS_A_LIST.fewest, cells.length));
    this.postsARequest = prompt.reply === 'json' ? listed : 1;
    this.#shared = schemeValues(scheme);
    this.#start = new Random(stream, 'start').float();
    this.#places = cells.map((cell) => {
      const column = cells.filter(({ label }) => label === cell.label);
      return { row: column.indexOf(cell), rows: column.length };
    });
    this.#stances = new Map(
      labelsOf(scheme).map((label) => {
        const all = stancesOf(prompt.axes, scheme, label);
        // Everyday talk with a dark ending added reads as a joke, so a pair starts from a serious post.
        const serious = all.filter(({ everyday }) => !everyday);
        return [label, pairs && serious.length > 0 ? serious : all];
      }),
    );
  }

  compose(slots: readonly Slot[]): Composed {
    return this.design.prompt.reply === 'json' ? this.#list(slots) : this.#single(slots[0]!);
  }

  #single({ cell, index, anchor }: Slot): Composed {
    const { scheme, prompt, cells, stream, builtIn } = this.design;
    const { topic, label, like } = cells[cell]!;
    const { row, rows } = this.#places[cell]!;
    const spread = (step: number, turn: number): number => (this.#start + step * (turn * rows + row)) % 1;
    // Labels share these draws, so that nothing but the stance tells them apart.
    const turn = anchor?.index ?? index;
    const shared = new Random(stream, 'axes', row, turn);
    const own = new Random(stream, 'attempt', cell, index);
    const { slots, lengths } = prompt.axes;
    const drawn = Object.fromEntries(Object.entries(slots).map(([axis, values]) => [axis, shared.pick(values)]));
    const words = lengths[Math.floor(spread(LENGTH_STEP, turn) * lengths.length)];
    const stances = this.#stances.get(label)!;
    // A post to write more of sets the manner itself. Only an at-risk label needs a stance to hold it.
    const free = like && !scheme.atRisk.includes(label);
    const stance = free ? undefined : stanceAt(stances, spread(STANCE_STEP, index));
    const situation = situationIn(topic, stance, shared);
    const opening = stance && drawOpening(stance, own);
    const examples = this.#examplesFor(cell, index, stance);
    const models = like ? [like[(row + index) % like.length]!] : [];
    const messages = prompt.wording.fill({
      label,
      definition: scheme.labels.find(({ name }) => name === label)!.definition,
      topic: stance?.everyday ? undefined : (topic?.name ?? topic?.id),
      topicDefinition: stance?.everyday ? undefined : topic?.definition,
      situation,
      stance: stance?.brief,
      words: words?.toString(),
      opening: builtIn || anchor ? undefined : opening,
      original: anchor && JSON.stringify(anchor.text),
      like: models[0] && JSON.stringify(excerpt(models[0].text)),
      examples: formatExamples(examples),
      ...this.#shared,
      ...drawn,
    });
    const stem = anchor && opening ? `${firstHalf(anchor.text)} ` : '';
    const request: ModelRequest = {
      key: `${cell}.${index}`,
      messages,
      seed: own.below(2 ** 31),
      temperature: this.design.temperature ?? prompt.temperature,
      ...this.#limits(words ?? USUAL_WORDS, stem + (opening ?? '')),
      opening: builtIn && opening ? stem + opening : undefined,
    };
    return {
      request,
      attributes: { situation, stance: stance?.name, words, ...drawn },
      ...this.#quote([...examples, ...models]),
    };
  }

  #limits(words: number, opening: string): Pick<ModelRequest, 'maxTokens' | 'enoughTokens'> {
    const { builtIn, maxTokens } = this.design;
    if (!builtIn) return { maxTokens: maxTokens ?? Math.max(SERVER_TOKENS.aPost, 4 * words) };
    // Finishing the sentence adds about eight words.
    const enough = Math.round(Math.max(4, words - 8 - opening.split(' ').length) * TOKENS_A_WORD);
    if (maxTokens === undefined) return { maxTokens: enough + TOKENS_TO_END_A_SENTENCE, enoughTokens: enough };
    return { maxTokens, enoughTokens: Math.min(enough, Math.ceil(maxTokens / 2)) };
  }

  #list(slots: readonly Slot[]): Composed {
    const { scheme, prompt, cells, stream } = this.design;
    const wanted = slots.map(({ cell }) => cells[cell]!);
    const topics = [...new Set(wanted.flatMap(({ topic }) => topic ?? []))];
    const key = digest(slots.map(({ cell, index }) => [cell, index]));
    const examples = this.#examplesFor(slots[0]!.cell, slots[0]!.index);
    const messages = prompt.wording.fill({
      ...this.#shared,
      topics: topics.map(({ id, name, definition }) => `- ${id}: ${definition || name || id}`).join('\n'),
      wanted: wanted.map(({ topic, label }, at) => `${at + 1}. topic ${topic?.id ?? 'any'}, label ${label}`).join('\n'),
      examples: formatExamples(examples),
    });
    const request: ModelRequest = {
      key,
      messages,
      seed: new Random(stream, 'attempt', key).below(2 ** 31),
      temperature: this.design.temperature ?? prompt.temperature,
      maxTokens: this.design.maxTokens ?? Math.max(SERVER_TOKENS.aPost, SERVER_TOKENS.aListedPost * slots.length),
      schema: listSchema(topics.length > 0 ? topics.map(({ id }) => id) : ['any'], labelsOf(scheme)),
    };
    return { request, attributes: {}, ...this.#quote(examples) };
  }

  #quote(posts: readonly Member[]): Pick<Composed, 'exampleIds' | 'realAncestors'> {
    for (const post of posts) this.onQuote(post);
    return { exampleIds: posts.map(({ id }) => id), realAncestors: [...new Set(posts.flatMap(realSourcesOf))] };
  }

  #examplesFor(cell: number, index: number, stance?: Stance): readonly Member[] {
    const { cells, prompt, examples } = this.design;
    const { topic, label } = cells[cell]!;
    if (prompt.reply === 'json') return examples?.({ topic: null, label, round: index }) ?? [];
    const round = Math.floor(index / ATTEMPTS_A_ROUND);
    return examples?.({ topic: topic?.id ?? null, label, stance: stance?.name, round }) ?? [];
  }
}

function situationIn(topic: Topic | null, stance: Stance | undefined, random: Random): string | undefined {
  const subjects = stance?.everyday && topic?.everyday.length ? topic.everyday : (topic?.themes ?? []);
  return subjects.length > 0 ? random.pick(subjects) : undefined;
}

/** The sentences that a pair's posts have in common. */
function firstHalf(text: string): string {
  const sentences = sentenceSpans(text);
  return text.slice(0, sentences[Math.max(0, (sentences.length >> 1) - 1)]!.end);
}

function listSchema(topics: readonly string[], labels: readonly string[]): Record<string, unknown> {
  const objectOf = (properties: Record<string, unknown>): Record<string, unknown> => ({
    type: 'object',
    properties,
    required: Object.keys(properties),
    additionalProperties: false,
  });
  const post = objectOf({
    topic: { type: 'string', enum: topics },
    label: { type: 'string', enum: labels },
    text: { type: 'string' },
  });
  return objectOf({ posts: { type: 'array', items: post } });
}
