import { sum, Tally } from '../../base/collections.js';
import { oneOfEachGroup, type Post } from './posts.js';

/** A word that one side uses far more than the other. Rates are for 10,000 words. */
export interface Giveaway {
  readonly word: string;
  readonly commonIn: 'dataset' | 'real';
  readonly datasetRate: number;
  readonly realRate: number;
}

/** A word that goes with the label in the dataset alone. Each ratio is its rate in at-risk posts over that in the rest. */
export interface Shortcut {
  readonly word: string;
  readonly datasetRatio: number;
  readonly realRatio: number;
}

/** No word is named unless posts of this many groups use it, since a rare word of a real post may identify someone. */
export const FEWEST_GROUPS = 10;
const MOST_LISTED = 12;
/** Standard deviations. Thousands of words are tested, so chance alone passes the usual two. */
const CLEAR = 3;

class Usage {
  readonly counts = new Tally();
  readonly total: number;

  constructor(posts: readonly Post[]) {
    for (const { words } of posts) for (const word of words) this.counts.add(word);
    this.total = sum(this.counts.values());
  }

  rateOf(word: string): number {
    return (1e4 * (this.counts.get(word) ?? 0)) / this.total;
  }
}

interface Contrast {
  readonly logRatio: number;
  readonly error: number;
  /** How many standard deviations the first side's uses lie above its share of all uses. */
  readonly surprise: number;
}

/** Compares rates and not shares of posts, so that longer posts do not seem to favour every word. */
function contrast(word: string, first: Usage, second: Usage): Contrast {
  const share = first.total / (first.total + second.total);
  // One imagined use, shared out by size, keeps an unused word finite without favouring the smaller side.
  const one = (first.counts.get(word) ?? 0) + share;
  const other = (second.counts.get(word) ?? 0) + 1 - share;
  return {
    logRatio: Math.log(one / share / (other / (1 - share))),
    error: Math.sqrt(1 / one + 1 / other),
    surprise: (one - (one + other) * share) / Math.sqrt((one + other) * share * (1 - share)),
  };
}

function commonWords(posts: readonly Post[]): string[] {
  const groups = [...Map.groupBy(posts, ({ group }) => group).values()];
  const uses = Tally.of(groups.flatMap((members) => [...new Set(members.flatMap(({ words }) => words))]));
  return [...uses].flatMap(([word, count]) => (count >= FEWEST_GROUPS ? word : []));
}

function clearest(words: readonly string[], clarityOf: (word: string) => number): string[] {
  return words
    .map((word) => ({ word, clarity: clarityOf(word) }))
    .filter(({ clarity }) => clarity >= CLEAR)
    .sort((one, other) => other.clarity - one.clarity)
    .slice(0, MOST_LISTED)
    .map(({ word }) => word);
}

export function giveawaysOf(dataset: readonly Post[], real: readonly Post[]): Giveaway[] {
  const posts = { dataset: oneOfEachGroup(dataset), real };
  const usage = { dataset: new Usage(posts.dataset), real: new Usage(real) };
  return (['dataset', 'real'] as const).flatMap((commonIn) =>
    clearest(commonWords(posts[commonIn]), (word) => {
      const { logRatio, surprise } = contrast(word, usage[commonIn], usage[commonIn === 'real' ? 'dataset' : 'real']);
      return logRatio >= Math.LN2 ? surprise : 0;
    }).map((word) => ({ word, commonIn, datasetRate: usage.dataset.rateOf(word), realRate: usage.real.rateOf(word) })),
  );
}

/** Null unless both sets have at-risk posts and others. */
export function shortcutsOf(dataset: readonly Post[], real: readonly Post[]): Shortcut[] | null {
  const byRisk = (posts: readonly Post[]): Usage[] =>
    [true, false].map((wanted) => new Usage(oneOfEachGroup(posts.filter(({ atRisk }) => atRisk === wanted))));
  const sides = [byRisk(dataset), byRisk(real)];
  if (sides.flat().some(({ total }) => total === 0)) return null;
  const contrasts = (word: string): [Contrast, Contrast] =>
    sides.map(([atRisk, rest]) => contrast(word, atRisk!, rest!)) as [Contrast, Contrast];
  const seenInReal = new Set(commonWords(real));
  return clearest(
    commonWords(dataset).filter((word) => seenInReal.has(word)),
    (word) => {
      const [ours, theirs] = contrasts(word);
      const realLean = theirs.logRatio * Math.sign(ours.logRatio);
      const strength = Math.abs(ours.logRatio);
      // The real lean must be slight or opposite, and surely less.
      if (
        strength < Math.LN2 ||
        realLean > strength / 4 ||
        strength - realLean < 2 * Math.hypot(ours.error, theirs.error)
      )
        return 0;
      return Math.abs(ours.surprise);
    },
  ).map((word) => {
    const [ours, theirs] = contrasts(word);
    return { word, datasetRatio: Math.exp(ours.logRatio), realRatio: Math.exp(theirs.logRatio) };
  });
}
