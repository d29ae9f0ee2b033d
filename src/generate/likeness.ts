import { range, sum, Tally } from '../base/collections.js';
import { digest } from '../base/digest.js';
import { Random } from '../base/random.js';
import type { Work } from '../base/work.js';
import type { Member } from '../corpus/sample.js';
import { labelsOf, type Scheme } from '../corpus/scheme.js';
import { DEFAULT_EMBEDDING_MODEL, embed } from '../neural/encoder/embed.js';
import { indexOfLargest } from '../stats/metrics.js';
import { dot } from '../stats/vectors.js';
import { type Axes, drawOpening, type Stance, stancesOf } from './axes.js';
import { drawSome, type ExampleNeed, type ExampleSource, excerpt } from './examples.js';
import type { Topic } from './topics.js';

const MOST_POSTS_READ = 1000;
const OPENINGS_A_STANCE = 8;
const NEAREST_KEPT = 12;
const TOPIC_WEIGHT = 0.3;
const LENGTH_STEPS = 20;
const WORDS = { fewest: 6, most: 300, mostBuiltIn: 80 };
/** Keeps a stance possible though no real post lies nearest to it. */
const LEAST_SHARE = 0.01;

/** The studio plans afresh after every edit, from the same posts. */
let lastEmbedded: { key: string; vectors: Float32Array[] } | undefined;

async function embedSome(
  members: readonly Member[],
  seed: number,
  work: Work,
): Promise<{ posts: Member[]; vectors: Float32Array[] }> {
  const posts = drawSome(members, MOST_POSTS_READ, new Random(seed, 'likeness'));
  const excerpts = posts.map(({ text }) => excerpt(text));
  const key = digest(excerpts);
  if (lastEmbedded?.key !== key) lastEmbedded = { key, vectors: await embed(DEFAULT_EMBEDDING_MODEL, excerpts, work) };
  return { posts, vectors: lastEmbedded.vectors };
}

/** Text that sounds like a post in this stance. */
function soundOf(stance: Stance): string {
  const random = new Random('sound', stance.name);
  const openings = range(OPENINGS_A_STANCE).flatMap(() => drawOpening(stance, random) ?? []);
  return [stance.brief, ...openings].join(' ... ');
}

/** The axes with a real set's lengths and its mix of stances. It reads no label, and passes on no text. */
export async function matchedAxes(
  axes: Axes,
  scheme: Scheme,
  members: readonly Member[],
  { seed, builtIn }: { readonly seed: number; readonly builtIn: boolean },
  work: Work,
): Promise<Axes> {
  const { posts, vectors } = await embedSome(members, seed, work);
  const counts = posts.map(({ text }) => text.trim().split(/\s+/).length).sort((a, b) => a - b);
  const most = builtIn ? WORDS.mostBuiltIn : WORDS.most;
  const lengths = range(LENGTH_STEPS).map((step) =>
    Math.min(most, Math.max(WORDS.fewest, counts[Math.floor(((step + 0.5) / LENGTH_STEPS) * counts.length)]!)),
  );

  const byLabel = labelsOf(scheme).map((label) => stancesOf(axes, scheme, label));
  const all = byLabel.flat();
  if (all.length === 0) return { ...axes, lengths };
  const sounds = await embed(DEFAULT_EMBEDDING_MODEL, all.map(soundOf), work);
  const nearest = Tally.of(vectors.map((post) => all[indexOfLargest(sounds.map((sound) => dot(sound, post)))]!.name));
  const stances = byLabel.flatMap((own) => {
    const found = sum(own.map(({ name }) => nearest.get(name) ?? 0)) || 1;
    return own.map((stance) => ({
      ...stance,
      // The usual weight stays a factor, since the nearest stance is often wrong for rare ones such as recovery.
      weight: stance.weight * ((nearest.get(stance.name) ?? 0) / found + LEAST_SHARE),
    }));
  });
  return { ...axes, lengths, stances };
}

/** Draws `shots` unlabelled posts from those that lie near a request's stance and topic, and far from other labels. */
export async function retrievedExamples(
  members: readonly Member[],
  { scheme, axes, topics }: { readonly scheme: Scheme; readonly axes: Axes; readonly topics: readonly Topic[] },
  { shots, seed }: { readonly shots: number; readonly seed: number },
  work: Work,
): Promise<ExampleSource> {
  const { posts, vectors } = await embedSome(members, seed, work);
  const withCloseness = async <Query extends { text: string }>(
    queries: Query[],
  ): Promise<(Query & { closeness: number[] })[]> => {
    const embedded = await embed(
      DEFAULT_EMBEDDING_MODEL,
      queries.map(({ text }) => text),
      work,
    );
    return queries.map((query, at) => ({ ...query, closeness: vectors.map((post) => dot(post, embedded[at]!)) }));
  };
  const manners = await withCloseness(
    scheme.labels.flatMap(({ name: label, definition }): { label: string; stance?: string; text: string }[] => {
      const stances = stancesOf(axes, scheme, label).map((stance) => ({
        label,
        stance: stance.name,
        text: soundOf(stance),
      }));
      return stances.length > 0 ? stances : [{ label, text: definition }];
    }),
  );
  const subjects = await withCloseness(
    topics.map(({ id, name = id, themes }) => ({ id, text: [name, ...themes].join(', ') })),
  );
  const rank = ({ topic, label, stance }: ExampleNeed): Member[] => {
    const own = manners.filter((manner) => manner.label === label && (!stance || manner.stance === stance));
    const rivals = manners.filter((manner) => manner.label !== label);
    const subject = subjects.filter(({ id }) => id === topic);
    const best = (queries: { closeness: number[] }[], at: number): number =>
      Math.max(0, ...queries.map(({ closeness }) => closeness[at]!));
    const scores = posts.map((_, at) => best(own, at) - best(rivals, at) + TOPIC_WEIGHT * best(subject, at));
    const ranked = range(posts.length).sort((a, b) => scores[b]! - scores[a]!);
    return ranked.slice(0, Math.max(shots, NEAREST_KEPT)).map((at) => ({ ...posts[at]!, label: null }));
  };
  const nearest = new Map<string, Member[]>();
  return (need) => {
    const key = JSON.stringify([need.topic, need.label, need.stance]);
    return drawSome(
      nearest.getOrInsertComputed(key, () => rank(need)),
      shots,
      new Random(seed, 'retrieved', key, need.round),
    );
  };
}
