import { Tally } from '../../base/collections.js';
import type { FitContext } from '../../classify/learner.js';
import type { Member } from '../../corpus/sample.js';
import { labelsOf, type Scheme } from '../../corpus/scheme.js';
import { Originals } from '../../filter/originals.js';
import { chooseTopics } from '../../generate/topics.js';
import { cleanText } from '../../text/clean.js';
import { type Discrimination, discriminate, findLabelErrors, type LabelErrors } from './classifiers.js';
import { type Diversity, diversityOf } from './diversity.js';
import { type Finding, findingsOf } from './findings.js';
import { type Lengths, lengthsOf } from './lengths.js';
import { type Post, postOf, Reservoir } from './posts.js';
import { type Giveaway, giveawaysOf, type Shortcut, shortcutsOf } from './words.js';

type Counts = Readonly<Record<string, number>>;

export interface Coverage {
  /** Every label of the scheme, also those with no posts. */
  readonly labels: Counts;
  /** For each topic, its posts by label. Usual topics that the set lacks are here too, if it has any of them. */
  readonly topics: Readonly<Record<string, Counts>>;
}

export interface Copying {
  /** Samples that are nearly a real post, and others that share a passage with one. */
  readonly nearCopies: number;
  readonly passages: number;
  /** The first few of each. */
  readonly ids: readonly string[];
}

/** What needs a real set is null without one, as is what has too few posts to be measured. It holds no post's text. */
export interface Measures {
  readonly dataset: string;
  readonly against: string | null;
  readonly size: number;
  /** Coverage and copying count every post. The other measures use a sample of this many. */
  readonly sampled: number;
  readonly coverage: Coverage;
  readonly lengths: { readonly dataset: Lengths; readonly real: Lengths | null };
  readonly diversity: Diversity | null;
  readonly discriminator: Discrimination | null;
  readonly giveaways: readonly Giveaway[] | null;
  readonly shortcuts: readonly Shortcut[] | null;
  readonly labelErrors: LabelErrors | null;
  readonly copying: Copying | null;
}

export interface Audit extends Measures {
  readonly name: string;
  readonly findings: readonly Finding[];
}

/** A dataset that can be read once. */
export interface Audited {
  readonly name: string;
  readonly scheme: Scheme;
  visit(visitor: (member: Member) => void): Promise<void>;
}

const MOST_SAMPLED = 3000;
const MOST_IDS = 20;
/** Fifteen words in a row. Among thousands of real posts, a stock phrase of ten turns up by chance. */
const RUNS_IN_A_PASSAGE = 6;

async function sampleOf({ scheme, visit }: Audited, seed: number, also: (member: Member) => void): Promise<Post[]> {
  const reservoir = new Reservoir<Member>(MOST_SAMPLED, seed);
  await visit((member) => {
    reservoir.offer(member);
    also(member);
  });
  return reservoir.drawn().map((member) => postOf(member, scheme.atRisk));
}

export async function audit(
  name: string,
  dataset: Audited,
  against: Audited | undefined,
  context: FitContext,
): Promise<Audit> {
  const originals = new Originals();
  const real = against && (await sampleOf(against, context.seed, (member) => originals.add(member)));

  const labels = new Tally();
  const topics = new Map<string, Tally>();
  const copies = { whole: [] as string[], run: [] as string[] };
  let size = 0;
  const posts = await sampleOf(dataset, context.seed, ({ id, text, label, topic, origin }) => {
    size++;
    if (label !== null) labels.add(label);
    if (topic !== null && label !== null)
      topics
        .set(topic, topics.get(topic) ?? new Tally())
        .get(topic)!
        .add(label);
    const copy = real && origin !== 'real' && originals.copyIn(cleanText(text), RUNS_IN_A_PASSAGE);
    if (copy) copies[copy].push(id);
  });

  const measures: Measures = {
    dataset: dataset.name,
    against: against?.name ?? null,
    size,
    sampled: posts.length,
    coverage: coverageOf(dataset.scheme, labels, topics),
    lengths: { dataset: lengthsOf(posts), real: real ? lengthsOf(real) : null },
    diversity: diversityOf(posts, real),
    discriminator: real ? await discriminate(posts, real, context) : null,
    giveaways: real ? giveawaysOf(posts, real) : null,
    shortcuts: real ? shortcutsOf(posts, real) : null,
    labelErrors: await findLabelErrors(posts, dataset.scheme, context),
    copying: real
      ? {
          nearCopies: copies.whole.length,
          passages: copies.run.length,
          ids: Object.values(copies).flatMap((ids) => ids.slice(0, MOST_IDS)),
        }
      : null,
  };
  return { name, ...measures, findings: findingsOf(measures) };
}

function coverageOf(scheme: Scheme, labels: Tally, topics: ReadonlyMap<string, Tally>): Coverage {
  const byLabel = (tally?: Tally): Counts =>
    Object.fromEntries(labelsOf(scheme).map((label) => [label, tally?.get(label) ?? 0]));
  const usual = chooseTopics(scheme, {}).map(({ id }) => id);
  const names = new Set([...(usual.some((topic) => topics.has(topic)) ? usual : []), ...topics.keys()]);
  return {
    labels: byLabel(labels),
    topics: Object.fromEntries([...names].map((topic) => [topic, byLabel(topics.get(topic))])),
  };
}
