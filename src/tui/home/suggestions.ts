import type { Entry } from '../../steps/queries/overview.js';
import type { StepCall } from '../shell/service.js';

export interface Suggestion extends StepCall {
  readonly title: string;
  readonly why: string;
}

/** Bundled sets that serve other purposes than a first classifier. */
const NOT_FOR_TRAINING = ['challenge', 'news-train', 'news-test'];

const FETCH_STARTER: Suggestion = {
  title: 'Load the starter posts',
  why: 'Synthetic, labelled posts that come with Understudy: the quickest way to a first classifier. Needs no model and no network.',
  step: 'fetch',
  options: { source: 'starter' },
};
const GENERATE: Suggestion = {
  title: 'Write posts with a language model',
  why: 'Opens the studio: choose factors, labels and a model, read the exact prompt, and try a few posts before you launch.',
  step: 'generate',
  options: {},
};
const IMPORT: Suggestion = {
  title: 'Import real posts from a file',
  why: 'Your own labelled posts, as CSV, JSON, Excel or Parquet. They stay in this workspace.',
  step: 'import',
  options: {},
};
const FETCH_REAL: Suggestion = {
  title: 'Download real posts to score on',
  why: 'SDCNL, a public research set of Reddit posts by people in distress. Only a score on real posts says whether synthetic text works.',
  step: 'fetch',
  options: { source: 'sdcnl' },
};

function isLabelled({ dataset }: Entry): boolean {
  return Object.keys(dataset?.labels ?? {}).length > 1;
}

function isReal({ dataset }: Entry): boolean {
  return dataset !== undefined && dataset.origins.real === dataset.size;
}

function isSynthetic({ dataset, step, options }: Entry): boolean {
  return (
    dataset !== undefined &&
    !dataset.origins.real &&
    !(step === 'fetch' && NOT_FOR_TRAINING.includes(`${options.source}`))
  );
}

/** The newest real set that the classifier has not read, and a test part before any other. */
export function testSetFor(classifier: Entry, entries: readonly Entry[]): Entry | undefined {
  const unread = entries.filter(
    (entry) => isReal(entry) && isLabelled(entry) && !classifier.sources.includes(entry.name),
  );
  return unread.findLast(({ name }) => name.endsWith('-test')) ?? unread.at(-1);
}

function train({ name }: Entry): Suggestion {
  return {
    title: `Train a classifier on ${name}`,
    why: 'The default learner downloads a small sentence encoder once. The svm learner needs no download.',
    step: 'train',
    options: { datasets: [name] },
  };
}

/** The way from an empty workspace to a score on real posts, and on from there. The first is the one to take. */
export function suggestionsFor(entries: readonly Entry[]): Suggestion[] {
  const readBy = (kind: Entry['kind'], { name }: Entry): boolean =>
    entries.some((entry) => entry.kind === kind && entry.sources.includes(name));
  const synthetic = entries.findLast((entry) => isSynthetic(entry) && isLabelled(entry));
  const classifier = entries.findLast(({ kind }) => kind === 'classifier');
  if (!synthetic && !classifier) return [FETCH_STARTER, GENERATE, ...(entries.some(isReal) ? [] : [IMPORT])];

  if (synthetic && !readBy('classifier', synthetic) && synthetic.run > (classifier?.run ?? 0)) {
    const filter = {
      title: `Filter ${synthetic.name}`,
      why: 'Drops near-duplicates and other faulty posts. Each keeps its reason, and can be taken back.',
      step: 'filter',
      options: { dataset: synthetic.name },
    };
    return [train(synthetic), ...(['generate', 'augment'].includes(synthetic.step) ? [filter] : [])];
  }

  const test = testSetFor(classifier!, entries);
  if (!test) return [FETCH_REAL, IMPORT];
  if (
    !entries.some(
      ({ kind, sources }) => kind === 'evaluation' && sources.includes(classifier!.name) && sources.includes(test.name),
    )
  ) {
    const why = 'Gives a score with its interval, beside trivial baselines. Posts that it was trained on are left out.';
    const options = { classifier: classifier!.name, dataset: test.name };
    return [{ title: `Score ${classifier!.name} on ${test.name}`, why, step: 'evaluate', options }];
  }
  const real = entries.find((entry) => entry.name === test.name.replace(/-test$/, '-train') && entry !== test);
  const generate = real ? { ...GENERATE, options: { match: real.name } } : GENERATE;
  return [generate, ...(synthetic ? refinementsOf(synthetic, test, real) : [])];
}

function refinementsOf({ name }: Entry, test: Entry, real: Entry | undefined): Suggestion[] {
  const review = {
    title: `Spot-check the labels of ${name}`,
    why: 'Label a random few yourself, blind, to estimate how many are wrong.',
    step: 'review',
    options: { dataset: name },
  };
  if (!real) return [review];
  const study = {
    title: `Find what ${name} is worth in real posts`,
    why: 'Trains on real, synthetic and mixed text at several sizes, and scores each on the same real posts.',
    step: 'study',
    options: { synthetic: [name], real: real.name, test: test.name },
  };
  return [study, review];
}
