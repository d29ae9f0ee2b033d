import { Random } from '../base/random.js';
import type { FitContext, Learner } from '../classify/learner.js';
import { predict } from '../classify/predict.js';
import { toExamples, weighClasses } from '../classify/weights.js';
import { Clusters } from '../corpus/near-duplicates.js';
import type { Member } from '../corpus/sample.js';
import { labelsOf, type Scheme } from '../corpus/scheme.js';
import { splitGrouped } from '../corpus/splits.js';
import type { Gap } from '../generate/quotas.js';
import { confusionOf, scoresOf } from '../stats/metrics.js';

/** Real posts for development, in two halves that share no author or near-duplicate. */
export interface Halves {
  /** The classifier's errors here say what to write. */
  readonly mined: readonly Member[];
  /** These decide whether it helped. No prompt quotes them. */
  readonly held: readonly Member[];
}

export interface Trial {
  readonly scheme: Scheme;
  readonly learner: Learner;
  readonly cost: number;
  readonly halves: Halves;
}

export interface Standing {
  /** On the held half. */
  readonly macroF1: number;
  readonly gaps: readonly Gap[];
}

export interface Round {
  /** Errors on the mined half that the round wrote for, by their true label. */
  readonly errors: Readonly<Record<string, number>>;
  readonly written: number;
  readonly macroF1: number;
  readonly kept: boolean;
}

export interface Improvement {
  readonly before: number;
  readonly after: number;
  readonly rounds: readonly Round[];
  readonly added: readonly Member[];
}

/** Every new post names all the posts that were used as its ancestors, so their number is bounded. */
const MOST_REAL_POSTS = 1000;

export function halve(real: readonly Member[], seed: number): Halves {
  const used = new Random(seed, 'improve').shuffled(real).slice(0, MOST_REAL_POSTS);
  const clusters = new Clusters();
  for (const member of used) clusters.add(member);
  const clustered = used.map((member, at) => ({ member, label: member.label, group: String(clusters.clusterOf(at)) }));
  const [mined, held] = splitGrouped(clustered, [1, 1], seed);
  return { mined: mined.map(({ member }) => member), held: held.map(({ member }) => member) };
}

/** Trains on the members, scores the result, and finds where it fails. A label's gap weighs as much as its error rate. */
export async function standingOf(members: readonly Member[], trial: Trial, context: FitContext): Promise<Standing> {
  const { scheme, learner, cost, halves } = trial;
  const examples = weighClasses(toExamples(members, scheme, scheme), scheme, cost);
  const classifier = await learner.fit({ scheme, examples, validation: [], unlabelled: [] }, context);
  const labels = labelsOf(scheme);
  const answersOn = async (posts: readonly Member[]): Promise<(string | null)[]> => {
    const texts = posts.map(({ text }) => text);
    return (await predict(classifier, {}, texts, context)).map(({ label }) => label);
  };
  const indexes = (names: (string | null)[]): number[] => names.map((name) => labels.indexOf(name ?? ''));
  const truth = indexes(halves.held.map(({ label }) => label));
  const { macroF1 } = scoresOf(confusionOf(truth, indexes(await answersOn(halves.held)), labels.length));

  const answers = await answersOn(halves.mined);
  // More training text cannot mend a post that is not assessed.
  const errors = halves.mined.filter(({ label }, at) => answers[at] !== null && answers[at] !== label);
  const gaps = [...Map.groupBy(errors, ({ label }) => label!)].map(([label, like]) => ({
    label,
    like,
    weight: like.length / halves.mined.filter((post) => post.label === label).length,
  }));
  return { macroF1, gaps };
}

/** Writes for the gaps, round after round, until a round does not raise the score on the held half. */
export async function improve(
  start: readonly Member[],
  trial: Trial,
  mostRounds: number,
  write: (gaps: readonly Gap[], round: number, known: readonly Member[]) => Promise<Member[]>,
  context: FitContext,
): Promise<Improvement> {
  let best = await standingOf(start, trial, context);
  const before = best.macroF1;
  const rounds: Round[] = [];
  let added: Member[] = [];
  while (rounds.length < mostRounds && best.gaps.length > 0) {
    const posts = await write(best.gaps, rounds.length + 1, [...start, ...added]);
    if (posts.length === 0) break;
    const tried = await standingOf([...start, ...added, ...posts], trial, context);
    const kept = tried.macroF1 > best.macroF1;
    const errors = Object.fromEntries(best.gaps.map(({ label, like }) => [label, like.length]));
    rounds.push({ errors, written: posts.length, macroF1: tried.macroF1, kept });
    const scores = `${best.macroF1.toFixed(3)} to ${tried.macroF1.toFixed(3)}`;
    context.emit({ type: 'note', message: `Round ${rounds.length} took macro-F1 from ${scores}.` });
    if (!kept) break;
    best = tried;
    added = [...added, ...posts];
  }
  return { before, after: best.macroF1, rounds, added };
}
