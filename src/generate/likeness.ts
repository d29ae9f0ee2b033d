import { range, sum, Tally } from '../base/collections.js';
import { Random } from '../base/random.js';
import type { Work } from '../base/work.js';
import type { Member } from '../corpus/sample.js';
import { labelsOf, type Scheme } from '../corpus/scheme.js';
import { DEFAULT_EMBEDDING_MODEL, embed } from '../neural/encoder/embed.js';
import { indexOfLargest } from '../stats/metrics.js';
import { type Axes, drawOpening, type Stance, stancesOf } from './axes.js';
import { drawSome, type ExampleSource, excerpt } from './examples.js';
import type { Topic } from './topics.js';

const MOST_POSTS_READ = 1000;
const OPENINGS_A_STANCE = 8;
const NEAREST_KEPT = 12;
const LENGTH_STEPS = 20;
const WORDS = { fewest: 6, most: 300, mostBuiltIn: 120 };
/** How much of a label's mix of stances follows the real posts. The rest keeps every stance present. */
const FOLLOWS_REAL = 0.7;

function dot(first: Float32Array, second: Float32Array): number {
  return first.reduce((total, value, place) => total + value * second[place]!, 0);
}

async function embedSome(
  members: readonly Member[],
  seed: number,
  work: Work,
): Promise<{ posts: Member[]; vectors: Float32Array[] }> {
  const posts = drawSome(members, MOST_POSTS_READ, new Random(seed, 'likeness'));
  const excerpts = posts.map(({ text }) => excerpt(text));
  return { posts, vectors: await embed(DEFAULT_EMBEDDING_MODEL, excerpts, work) };
}

/** Text that sounds like a post in this stance. */
function soundOf(stance: Stance): string {
  const random = new Random('sound', stance.name);
  const openings = range(OPENINGS_A_STANCE).flatMap(() => drawOpening(stance, random) ?? []);
  return openings.join(' ... ') || stance.brief;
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
    const usual = sum(own.map(({ weight }) => weight));
    return own.map((stance) => ({
      ...stance,
      weight: (FOLLOWS_REAL * (nearest.get(stance.name) ?? 0)) / found + ((1 - FOLLOWS_REAL) * stance.weight) / usual,
    }));
  });
  return { ...axes, lengths, stances };
}

/** Draws `shots` unlabelled posts from those that lie nearest to a request's stance and topic. */
export async function retrievedExamples(
  members: readonly Member[],
  { scheme, axes, topics }: { readonly scheme: Scheme; readonly axes: Axes; readonly topics: readonly Topic[] },
  { shots, seed }: { readonly shots: number; readonly seed: number },
  work: Work,
): Promise<ExampleSource> {
  const { posts, vectors } = await embedSome(members, seed, work);
  const queries = new Map<string, string>([
    ...scheme.labels.map(({ name, definition }) => [`label ${name}`, definition] as const),
    ...axes.stances.map((stance) => [`stance ${stance.name}`, soundOf(stance)] as const),
    ...topics.map(({ id, name = id, themes }) => [`topic ${id}`, [name, ...themes].join(', ')] as const),
  ]);
  const embedded = await embed(DEFAULT_EMBEDDING_MODEL, [...queries.values()], work);
  const closeness = new Map(
    [...queries.keys()].map((key, at) => [key, vectors.map((post) => dot(post, embedded[at]!))]),
  );
  const nearestTo = new Map<string, Member[]>();
  return ({ topic, label, stance, round }) => {
    const manner = stance ? `stance ${stance}` : `label ${label}`;
    const key = JSON.stringify([manner, topic]);
    if (!nearestTo.has(key)) {
      const scores = closeness.get(manner)!.map((own, at) => own + (closeness.get(`topic ${topic}`)?.[at] ?? 0) / 2);
      const ranked = range(posts.length).sort((a, b) => scores[b]! - scores[a]!);
      const kept = ranked.slice(0, Math.max(shots, NEAREST_KEPT)).map((at) => ({ ...posts[at]!, label: null }));
      nearestTo.set(key, kept);
    }
    return drawSome(nearestTo.get(key)!, shots, new Random(seed, 'retrieved', key, round));
  };
}
