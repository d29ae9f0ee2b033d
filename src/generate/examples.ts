import { UsageError } from '../base/errors.js';
import { Random } from '../base/random.js';
import type { Member } from '../corpus/sample.js';
import { collapseLabel, labelsOf, type Scheme } from '../corpus/scheme.js';
import { cleanText } from '../text/clean.js';

/** What a request is about, for choosing its examples. `round` changes every few attempts. */
export interface ExampleNeed {
  readonly topic: string | null;
  readonly label: string;
  readonly stance?: string;
  readonly round: number;
}

export type ExampleSource = (need: ExampleNeed) => readonly Member[];

const LONGEST_EXAMPLE = { words: 120, characters: 1000 };

/** The first words of a post, cleaned and on one line. */
export function excerpt(text: string, limit = LONGEST_EXAMPLE): string {
  const words = cleanText(text).trim().split(/\s+/, limit.words);
  return [...words.join(' ').slice(0, 2 * limit.characters)].slice(0, limit.characters).join('');
}

/** Each post is quoted as JSON, so that nothing in it can pass for a line of the prompt. */
export function formatExamples(examples: readonly Member[]): string {
  return examples.map(({ text, label }) => `- ${label ? `${label}: ` : ''}${JSON.stringify(excerpt(text))}`).join('\n');
}

/** Up to `count` different items. Unlike a shuffle, it takes no longer for a larger pool. */
export function drawSome<Item>(pool: readonly Item[], count: number, random: Random): Item[] {
  const places = new Set<number>();
  while (places.size < Math.min(count, pool.length)) places.add(random.below(pool.length));
  return [...places].map((place) => pool[place]!);
}

export interface ExamplePool {
  readonly name: string;
  readonly scheme: Scheme;
  readonly members: readonly Member[];
}

/** Draws `shots` examples of every label, from the request's topic where the pool has enough. */
export function labelledExamples(pool: ExamplePool, scheme: Scheme, shots: number, seed: number): ExampleSource {
  const labelled = pool.members.flatMap((member) =>
    member.label === null ? [] : [{ ...member, label: collapseLabel(member.label, pool.scheme, scheme) }],
  );
  const byLabel = Map.groupBy(labelled, ({ label }) => label);
  const columns = labelsOf(scheme).map((label) => {
    const all = byLabel.get(label) ?? [];
    if (all.length < shots) {
      throw new UsageError(`${pool.name} has ${all.length} posts labelled ${label}, too few for --shots ${shots}.`);
    }
    return { all, byTopic: Map.groupBy(all, ({ topic }) => topic) };
  });
  return ({ topic, round }) => {
    const near = columns.map(({ byTopic }) => (topic === null ? [] : (byTopic.get(topic) ?? [])));
    // Topics without examples of their own share theirs, so that a model reads them once.
    const random = new Random(seed, 'examples', near.some(({ length }) => length >= shots) ? topic! : '', round);
    return columns.flatMap(({ all }, label) =>
      drawSome(near[label]!.length >= shots ? near[label]! : all, shots, random),
    );
  };
}
