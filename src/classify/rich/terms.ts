import { PairTable } from '../svm/pair-table.js';
import { TERM_GROUPS } from './groups.js';

/** Two or three lemmas. */
export type Term = readonly number[];

const MOST_TERMS = 500;
const FEWEST_USES = 3;
const LOCAL_WINDOW = 5;

/**
 * The collocations of a domain: runs of lemmas that start and end on a content word, ranked by how often they occur
 * times how much more often than chance (local mutual information).
 */
export function extractTerms(documents: readonly Int32Array[], contentLemmas: ReadonlySet<number>): Term[] {
  const uses = new Map<number, number>();
  const runs = new PairTable();
  const candidates = new Map<number, { lemmas: Int32Array; count: number }>();
  let total = 0;
  for (const lemmas of documents) {
    total += lemmas.length;
    lemmas.forEach((lemma, start) => {
      uses.set(lemma, (uses.get(lemma) ?? 0) + 1);
      if (!contentLemmas.has(lemma)) return;
      let run = -lemma;
      for (let end = start + 1; end < Math.min(start + 3, lemmas.length); end++) {
        run = runs.add(run, lemmas[end]!);
        if (!contentLemmas.has(lemmas[end]!)) continue;
        candidates.getOrInsertComputed(run, () => ({ lemmas: lemmas.subarray(start, end + 1), count: 0 })).count++;
      }
    });
  }
  return [...candidates.values()]
    .filter(({ count }) => count >= FEWEST_USES)
    .map(({ lemmas, count }) => {
      const expected = lemmas.reduce((chance, lemma) => (chance * uses.get(lemma)!) / total, total);
      return { term: [...lemmas], strength: (count * Math.log(count / expected)) / (lemmas.length - 1) };
    })
    .filter(({ strength }) => strength > 0)
    .sort((first, second) => second.strength - first.strength)
    .slice(0, MOST_TERMS)
    .map(({ term }) => term);
}

/** Finds terms in a post's lemmas. Term `t` matched in the way of `TERM_GROUPS[way]` is feature `3 * t + way`. */
export function termMatcher(terms: readonly Term[]): (lemmas: Int32Array) => number[] {
  const byFirstLemma = Map.groupBy(terms.keys(), (index) => terms[index]![0]);
  const lastSeenIn = new Int32Array(Math.max(0, ...terms.flat()) + 1);
  let post = 0;
  const isPresent = (lemma: number): boolean => lastSeenIn[lemma] === post;
  return (lemmas) => {
    post++;
    for (const lemma of lemmas) if (lemma < lastSeenIn.length) lastSeenIn[lemma] = post;
    const found = new Set<number>();
    for (let at = 0; at < lemmas.length; at++) {
      for (const index of byFirstLemma.get(lemmas[at]) ?? []) {
        const term = terms[index]!;
        if (!term.every(isPresent)) continue;
        const feature = TERM_GROUPS.length * index;
        if (term.every((lemma, offset) => lemmas[at + offset] === lemma)) found.add(feature);
        if (isNear(term, lemmas, at)) found.add(feature + 1);
        found.add(feature + 2);
      }
    }
    return [...found];
  };
}

function isNear(term: Term, lemmas: Int32Array, at: number): boolean {
  for (let start = Math.max(0, at - LOCAL_WINDOW + 1); start <= at; start++) {
    const window = lemmas.subarray(start, start + LOCAL_WINDOW);
    if (term.every((lemma) => window.includes(lemma))) return true;
  }
  return false;
}
