import { deflateRawSync } from 'node:zlib';
import { EigenvalueDecomposition } from 'ml-matrix';
import { sum } from '../../base/collections.js';
import { mean } from '../../stats/metrics.js';
import { oneOfEachGroup, type Post } from './posts.js';

export interface Variety {
  /** The share of words, word pairs and word triples that are distinct. */
  readonly distinct1: number;
  readonly distinct2: number;
  readonly distinct3: number;
  /** The mean cosine between a post and the one most like it. */
  readonly selfSimilarity: number;
  /** Size over deflated size. */
  readonly compression: number;
  /** The effective number of different posts (Friedman and Dieng, 2023). */
  readonly vendi: number;
}

export interface Diversity {
  /** What each side was measured on. */
  readonly posts: number;
  readonly words: number;
  readonly dataset: Variety;
  readonly real: Variety | null;
}

type Words = readonly string[];

const FEWEST_POSTS = 10;
/** The eigenvalues cost the cube of this. */
const MOST_POSTS = 250;
const FEWEST_WORDS = 3;
const MOST_WORDS = 100;

/**
 * Every measure falls as text is added, so both sides get the same number of posts, and posts of the same rank in
 * length are cut to the same number of words.
 */
export function diversityOf(dataset: readonly Post[], real?: readonly Post[]): Diversity | null {
  const usable = (real ? [dataset, real] : [dataset]).map((posts) =>
    oneOfEachGroup(posts.filter(({ words }) => words.length >= FEWEST_WORDS)),
  );
  const posts = Math.min(MOST_POSTS, ...usable.map(({ length }) => length));
  if (posts < FEWEST_POSTS) return null;
  const sides = usable.map((side) => side.slice(0, posts).sort((one, other) => one.words.length - other.words.length));
  const lengths = sides[0]!.map((_, rank) => Math.min(MOST_WORDS, ...sides.map((side) => side[rank]!.words.length)));
  const [ours, theirs = null] = sides.map((side) =>
    varietyOf(side.map(({ words }, rank) => words.slice(0, lengths[rank]))),
  );
  return { posts, words: sum(lengths), dataset: ours!, real: theirs };
}

function ngramsOf(words: Words, size: number): string[] {
  return words.slice(size - 1).map((_, start) => words.slice(start, start + size).join(' '));
}

export function varietyOf(posts: readonly Words[]): Variety {
  const distinct = (size: number): number => {
    const all = posts.flatMap((words) => ngramsOf(words, size));
    return new Set(all).size / all.length;
  };
  const bytes = Buffer.from(posts.map((words) => words.join(' ')).join('\n'));
  const cosines = cosinesOf(posts);
  const shares = new EigenvalueDecomposition(cosines, { assumeSymmetric: true }).realEigenvalues.map(
    (value) => value / posts.length,
  );
  return {
    distinct1: distinct(1),
    distinct2: distinct(2),
    distinct3: distinct(3),
    selfSimilarity: mean(cosines.map((row, post) => Math.max(...row.toSpliced(post, 1)))),
    compression: bytes.length / deflateRawSync(bytes).length,
    vendi: Math.exp(-sum(shares.map((share) => (share > 0 ? share * Math.log(share) : 0)))),
  };
}

/** Between the posts' sets of words and word pairs. */
function cosinesOf(posts: readonly Words[]): number[][] {
  const sets = posts.map((words) => new Set([...words, ...ngramsOf(words, 2)]));
  return sets.map((one) =>
    sets.map((other) => {
      let shared = 0;
      for (const ngram of one) if (other.has(ngram)) shared++;
      return shared / Math.sqrt(one.size * other.size);
    }),
  );
}
