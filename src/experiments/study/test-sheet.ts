import { Tally } from '../../base/collections.js';
import { Failure } from '../../base/errors.js';
import { whyNotAssessed } from '../../classify/assess.js';
import type { Seen } from '../../classify/seen.js';
import { holdsRealText, type Member } from '../../corpus/sample.js';
import { labelsOf, type Scheme } from '../../corpus/scheme.js';
import type { Surface } from '../../evaluate/baselines.js';
import type { TestSet } from '../../evaluate/scoring.js';
import { formatReasons } from '../../evaluate/summary.js';
import { loadPack } from '../../patterns/pack.js';
import { UNANSWERED } from '../../stats/metrics.js';
import { cleanText } from '../../text/clean.js';

/** A test set as every cell of a study meets it. */
export interface TestSheet extends TestSet {
  readonly name: string;
  /** The posts that count: those that are assessed, and the at-risk ones that are not. */
  readonly posts: readonly Member[];
  /** The texts that classifiers are asked about. */
  readonly texts: readonly string[];
  readonly isAssessed: readonly boolean[];
  readonly surface: Surface;
  readonly isReal: boolean;
  readonly notAssessed: number;
  readonly leftOut: Tally;
}

/** `members` have their labels under `scheme`. `seen` is all that any cell may train on, so all are scored on the same posts. */
export async function prepareTest(
  name: string,
  members: readonly Member[],
  scheme: Scheme,
  seen: Seen,
): Promise<TestSheet> {
  const leftOut = new Tally();
  const posts: Member[] = [];
  const isAssessed: boolean[] = [];
  let notAssessed = 0;
  for (const member of members) {
    const overlap = seen.overlap(member);
    if (overlap) {
      leftOut.add(overlap);
      continue;
    }
    const assessed = (await whyNotAssessed(member.text)) === null;
    if (!assessed) notAssessed++;
    if (!assessed && !scheme.atRisk.includes(member.label!)) continue;
    posts.push(member);
    isAssessed.push(assessed);
  }
  if (new Set(posts.map(({ label }) => label)).size < 2) {
    const overlaps =
      leftOut.size > 0 ? ` once overlap with the training sets is left out (${formatReasons(leftOut.toJSON())})` : '';
    throw new Failure(`"${name}" has fewer than two labels${overlaps}. Make a test set with \`understudy split\`.`);
  }

  const labels = labelsOf(scheme);
  const cleaned = posts.map(({ text }) => cleanText(text));
  const keywords = scheme.keywords === undefined ? undefined : loadPack(scheme.keywords);
  return {
    name,
    scheme,
    posts,
    truth: Int32Array.from(posts, ({ label }) => labels.indexOf(label!)),
    groups: posts.map(({ group }) => group),
    texts: posts.filter((_, post) => isAssessed[post]).map(({ text }) => text),
    isAssessed,
    surface: {
      lengths: cleaned.map(({ length }) => length),
      keywords: keywords && cleaned.map((text) => keywords.test(text)),
    },
    isReal: posts.every(holdsRealText),
    notAssessed,
    leftOut,
  };
}

/** Spreads the answers to a sheet's `texts` over its posts. */
export function answersFor({ isAssessed }: TestSheet, answers: readonly number[]): Int32Array {
  let next = 0;
  return new Int32Array(isAssessed.length).map((_, post) => (isAssessed[post] ? answers[next++]! : UNANSWERED));
}
