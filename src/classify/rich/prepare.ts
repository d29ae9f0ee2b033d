import { range, sum } from '../../base/collections.js';
import { breathe, type Work } from '../../base/work.js';
import { NGRAM_GROUPS, NUMBERS_A_POST, NUMERIC_FEATURES, TERM_GROUPS } from './groups.js';
import { numericGain, type Spread, spreadOf, writeNumbers } from './numbers.js';
import { binaryGains, countPresence, ratioWeights } from './presence.js';
import type { Post, Reader } from './reader.js';
import { type Ranking, rankFeatures } from './selection.js';
import { extractTerms, type Term, termMatcher } from './terms.js';
import { type FittedTopics, fitTopics, type TopicModel, trainingScorer } from './topics.js';

/** Posts that have been read once, for any number of fits. */
export interface Material {
  readonly reader: Reader;
  readonly posts: readonly Post[];
  /** 1 for each post that is at risk, and 0 for the others. */
  readonly positive: Uint8Array;
  /** Where terms and topics come from. Terms and similarity use only the `domain` documents. */
  readonly background: readonly { readonly lemmas: Int32Array; readonly domain: boolean }[];
  /** Whether each fit adds its own training posts to the background, with the at-risk ones as domain documents. */
  readonly addsTraining: boolean;
  readonly leastGain: number;
  readonly seed: number;
}

/** For each post, the binary features that it has. */
export interface Presence {
  readonly rowStarts: Int32Array;
  readonly features: Int32Array;
}

/** Features are numbered: n-grams, then terms, then `NUMERIC_FEATURES`. It holds those that any fit kept. */
export interface Table extends Presence {
  readonly groupOf: Uint8Array;
}

/** All that is learnt from one set of training rows, before a candidate chooses among it. */
export interface Fitted extends Ranking {
  /** The value of each binary feature under the `ratio` weighting. */
  readonly ratioWeights: Float32Array;
  /** For every post, held out or not. */
  readonly numbers: Float32Array;
  readonly spreads: readonly Spread[];
}

export interface Prepared {
  readonly table: Table;
  readonly fits: readonly Fitted[];
  readonly topics: readonly TopicModel[];
  /** The vocabulary's id of each n-gram feature. */
  readonly ngrams: readonly number[];
  readonly terms: readonly Term[];
}

/** Threads read these without a copy. */
const shared = (length: number): SharedArrayBuffer => new SharedArrayBuffer(4 * length);

/** Fits terms, topics, scaling and information gain on each set of training rows, and on nothing else. */
export async function prepare(
  material: Material,
  trainingRows: readonly (readonly number[])[],
  work: Work,
): Promise<Prepared> {
  const { posts, reader } = material;
  const { ngramCount } = reader.vocabulary;
  const isKept = new Uint8Array(ngramCount + 1);
  const learnt: { terms: Term[]; topics: FittedTopics }[] = [];
  for (const rows of trainingRows) {
    const gains = binaryGains(
      countPresence((row) => posts[row]!.ngrams, ngramCount + 1, rows, material.positive),
      material.leastGain,
    );
    for (let ngram = 0; ngram < gains.length; ngram++) if (!Number.isNaN(gains[ngram])) isKept[ngram] = 1;
    learnt.push(!material.addsTraining && learnt[0] ? learnt[0] : await learnBackground(material, rows, work));
    work.emit({ type: 'progress', task: 'Fitting terms and topics', done: learnt.length, total: trainingRows.length });
    await breathe(work);
  }
  const ngrams = range(isKept.length).filter((ngram) => isKept[ngram]);
  const terms = [...new Map(learnt.flatMap((each) => each.terms).map((term) => [String(term), term])).values()];
  const table = tabulate(material, ngrams, terms);

  const fits: Fitted[] = [];
  for (const [index, rows] of trainingRows.entries()) {
    const own = new Set(learnt[index]!.terms.map(String));
    const foreign = range(TERM_GROUPS.length * terms.length)
      .filter((feature) => !own.has(String(terms[Math.floor(feature / TERM_GROUPS.length)])))
      .map((feature) => ngrams.length + feature);
    fits.push(fit(material, table, rows, learnt[index]!.topics, foreign));
    await breathe(work);
  }
  return { table, fits, topics: learnt.map(({ topics }) => topics.model), ngrams, terms };
}

async function learnBackground(
  { posts, positive, background, addsTraining, reader, seed }: Material,
  rows: readonly number[],
  work: Work,
): Promise<{ terms: Term[]; topics: FittedTopics }> {
  const training = addsTraining ? rows.map((row) => ({ lemmas: posts[row]!.lemmas, domain: positive[row] === 1 })) : [];
  const documents = [...background, ...training];
  const domain = documents.filter((each) => each.domain).map(({ lemmas }) => lemmas);
  const all = documents.map(({ lemmas }) => lemmas);
  return { terms: extractTerms(domain, reader.contentLemmas), topics: await fitTopics(all, domain, seed, work) };
}

function tabulate(
  { posts, reader: { vocabulary } }: Material,
  ngrams: readonly number[],
  terms: readonly Term[],
): Table {
  const featureOf = new Int32Array(vocabulary.ngramCount + 1).fill(-1);
  for (const [feature, ngram] of ngrams.entries()) featureOf[ngram] = feature;
  const matchTerms = termMatcher(terms);
  const matches = posts.map(({ lemmas }) => matchTerms(lemmas));
  const features = new Int32Array(shared(sum(posts.map((post, row) => post.ngrams.length + matches[row]!.length))));
  const rowStarts = new Int32Array(posts.length + 1);
  let end = 0;
  posts.forEach((post, row) => {
    for (const ngram of post.ngrams) if (featureOf[ngram]! >= 0) features[end++] = featureOf[ngram]!;
    for (const match of matches[row]!) features[end++] = ngrams.length + match;
    rowStarts[row + 1] = end;
  });
  const describe = vocabulary.describer();
  const groupOf = Uint8Array.from([
    ...ngrams.map((ngram) => describe(ngram).group),
    ...terms.flatMap(() => TERM_GROUPS.map((_, way) => NGRAM_GROUPS.length + way)),
    ...NUMERIC_FEATURES.map(({ group }) => group),
  ]);
  return { rowStarts, features: features.subarray(0, end), groupOf };
}

/** `foreign` are the features of terms that only other fits found. */
function fit(
  material: Material,
  table: Table,
  rows: readonly number[],
  topics: FittedTopics,
  foreign: readonly number[],
): Fitted {
  const { posts, positive, leastGain } = material;
  const { rowStarts, features, groupOf } = table;
  const featuresOf = (row: number): Int32Array => features.subarray(rowStarts[row], rowStarts[row + 1]);
  const counts = countPresence(featuresOf, groupOf.length, rows, positive);
  const gains = binaryGains(counts, leastGain);
  for (const feature of foreign) gains[feature] = Number.NaN;

  const numbers = new Float32Array(shared(posts.length * NUMBERS_A_POST));
  writeNumbers(posts, trainingScorer(topics), numbers);
  const spreads = range(NUMBERS_A_POST).map((place) => spreadOf(numbers, place, rows));
  const numericGains = spreads.map((spread, place) => numericGain(numbers, place, spread, rows, positive));
  NUMERIC_FEATURES.forEach(({ place }, index) => {
    const isUseful = numericGains[place]! >= leastGain && spreads[place]!.deviation > 0;
    if (isUseful) gains[groupOf.length - NUMERIC_FEATURES.length + index] = numericGains[place]!;
  });
  return { ...rankFeatures(gains, groupOf), ratioWeights: ratioWeights(counts, gains), numbers, spreads };
}
