import { range } from '../base/collections.js';
import type { Work } from '../base/work.js';
import type { Scheme } from '../corpus/scheme.js';
import { confusionOf, indexOfLargest, scoresOf } from '../stats/metrics.js';
import type { AnswerSheet, Marked } from './answer-sheet.js';
import { type BaselineName, trivialBaselines } from './baselines.js';
import { atRiskScores, type Difference, differenceOf, type ScoreSheet, scoreAll } from './scoring.js';

export interface SliceScores {
  readonly n: number;
  readonly accuracy: number;
  /** Null with one true label, where it says nothing that accuracy does not. */
  readonly macroF1: number | null;
  readonly atRiskRecall: number | null;
}

export interface ClassifierScores extends ScoreSheet {
  readonly name: string;
  readonly perTopic: Readonly<Record<string, SliceScores>>;
  /** By the kind of case, in sets that name one. */
  readonly perKind: Readonly<Record<string, SliceScores>>;
}

export interface BaselineScores extends ScoreSheet {
  readonly rule: string;
  readonly usesTestLabels: boolean;
}

export interface Comparison {
  readonly classifiers: readonly ClassifierScores[];
  readonly baselines: Readonly<Partial<Record<BaselineName, BaselineScores>>>;
  /** The first classifier less the baseline of highest macro-F1, and each later one less each earlier one. */
  readonly differences: readonly (Difference & { readonly first: string; readonly second: string })[];
}

/** The first classifier's scores are also at the top level. */
export interface Evaluation extends Omit<ClassifierScores, 'name'>, Comparison {
  readonly name: string;
  readonly dataset: string;
  readonly scheme: string;
  readonly labels: readonly string[];
  /** The labelled posts that no classifier had seen. */
  readonly n: number;
  /** How many of them are real or derive from real text. */
  readonly realText: number;
  readonly groups: number;
  readonly notAssessed: number;
  readonly notAssessedReasons: Readonly<Record<string, number>>;
  /** Posts of the dataset that are not among the `n`, by reason. */
  readonly leftOut: Readonly<Record<string, number>>;
  /** For the dataset and each classifier, what each of its labels counts as. */
  readonly labelMapping: Readonly<Record<string, Readonly<Record<string, string>>>>;
  readonly warnings: readonly string[];
}

export async function compare(
  names: readonly string[],
  { scheme, posts }: AnswerSheet,
  seed: number,
  work: Work,
): Promise<Comparison> {
  const labelCount = scheme.labels.length;
  const test = { scheme, truth: Int32Array.from(posts, ({ truth }) => truth), groups: posts.map(({ group }) => group) };
  const answers = names.map((_, contestant) => ({
    predicted: Int32Array.from(posts, ({ predicted }) => predicted[contestant]!),
    ranking: range(labelCount).map((label) =>
      posts.map((post) => post.probabilities[contestant * labelCount + label]!),
    ),
  }));
  const baselines = trivialBaselines(test, {
    lengths: posts.map(({ length }) => length),
    keywords: scheme.keywords === undefined ? undefined : posts.map(({ hasKeyword }) => hasKeyword),
  });
  const scored = await scoreAll(test, [...answers, ...baselines], seed, work);

  const allNames = [...names, ...baselines.map(({ name }) => name)];
  const bestBaseline = names.length + indexOfLargest(scored.slice(names.length).map(({ sheet }) => sheet.macroF1));
  const pairs = names.flatMap((_, later) =>
    (later === 0 ? [bestBaseline] : range(later)).map((other) => [later, other]),
  );
  return {
    classifiers: names.map((name, contestant) => ({
      name,
      ...scored[contestant]!.sheet,
      perTopic: sliceScores(posts, 'topic', contestant, scheme),
      perKind: sliceScores(posts, 'kind', contestant, scheme),
    })),
    baselines: Object.fromEntries(
      baselines.map(({ name, rule, usesTestLabels }, index) => [
        name,
        { rule, usesTestLabels, ...scored[names.length + index]!.sheet },
      ]),
    ),
    differences: pairs.map(([first, second]) => ({
      first: allNames[first!]!,
      second: allNames[second!]!,
      ...differenceOf(scored[first!]!, scored[second!]!),
    })),
  };
}

function sliceScores(
  posts: readonly Marked[],
  field: 'topic' | 'kind',
  contestant: number,
  scheme: Scheme,
): Record<string, SliceScores> {
  const slices = Map.groupBy(posts, (post) => post[field]);
  slices.delete(null);
  const entries = [...slices.keys()].sort().map((name) => {
    const slice = slices.get(name)!;
    const truth = slice.map((post) => post.truth);
    const predicted = slice.map((post) => post.predicted[contestant]!);
    const confusion = confusionOf(truth, predicted, scheme.labels.length);
    const { accuracy, macroF1 } = scoresOf(confusion);
    const { recall } = atRiskScores(confusion, scheme);
    const atRiskRecall = Number.isNaN(recall) ? null : recall;
    return [name, { n: slice.length, accuracy, macroF1: new Set(truth).size > 1 ? macroF1 : null, atRiskRecall }];
  });
  return Object.fromEntries(entries);
}
