import type { Work } from '../base/work.js';
import { labelsOf, type Scheme } from '../corpus/scheme.js';
import { prepareAuroc } from '../stats/auroc.js';
import { bootstrap, type Interval, intervalOf, pairedInterval } from '../stats/bootstrap.js';
import { type Confusion, confusionOf, type LabelScores, mean, scoresOf } from '../stats/metrics.js';

/** The posts that count towards scores. Labels are indexes into the scheme's. */
export interface TestSet {
  readonly scheme: Scheme;
  readonly truth: Int32Array;
  readonly groups: readonly string[];
}

/** What a classifier or a baseline said about each post. */
export interface Answers {
  readonly predicted: Int32Array;
  /** For each label, a number for each post that is higher when the label is likelier. */
  readonly ranking?: readonly (readonly number[])[];
}

export const MEASURES = [
  'accuracy',
  'balancedAccuracy',
  'macroF1',
  'auroc',
  'atRiskRecall',
  'atRiskPrecision',
] as const;
export type Measure = (typeof MEASURES)[number];

/** A measure is null where it has no meaning, as AUROC has none with one label. */
export interface ScoreSheet {
  readonly accuracy: number;
  readonly balancedAccuracy: number;
  readonly macroF1: number;
  readonly auroc: number | null;
  readonly atRiskRecall: number | null;
  readonly atRiskPrecision: number;
  readonly perLabel: Readonly<Record<string, LabelScores>>;
  readonly intervals: Readonly<Record<Measure, Interval | null>>;
  /** Rows are true labels and columns predicted ones, in the scheme's order. The last column is "not assessed". */
  readonly confusion: Confusion;
}

export type Difference = Readonly<Record<Measure, (Interval & { readonly difference: number }) | null>>;

/** A score sheet, with the bootstrap draws behind it: one array for each measure. */
export interface Scored {
  readonly sheet: ScoreSheet;
  readonly draws: readonly Float64Array[];
}

function byMeasure<Value>(valueFor: (measure: Measure, index: number) => Value): Record<Measure, Value> {
  const entries = MEASURES.map((measure, index) => [measure, valueFor(measure, index)]);
  return Object.fromEntries(entries);
}

/** Treats the at-risk labels as one: taking `high` for `moderate` still finds the person. */
export function atRiskScores(confusion: Confusion, scheme: Scheme): { recall: number; precision: number } {
  let found = 0;
  let atRisk = 0;
  let flagged = 0;
  const isAtRisk = scheme.labels.map(({ name }) => scheme.atRisk.includes(name));
  for (let truth = 0; truth < confusion.length; truth++) {
    const row = confusion[truth]!;
    for (let answer = 0; answer < row.length; answer++) {
      if (isAtRisk[truth]) atRisk += row[answer]!;
      if (answer === isAtRisk.length || !isAtRisk[answer]) continue;
      flagged += row[answer]!;
      if (isAtRisk[truth]) found += row[answer]!;
    }
  }
  return { recall: found / atRisk, precision: found && found / flagged };
}

/** Gives the values of `MEASURES`, for the test set itself or for a resample of it. */
function measurer(
  { scheme, truth }: TestSet,
  { predicted, ranking = [] }: Answers,
): (counts?: Uint32Array) => number[] {
  const areas = ranking
    .map((scores, label) => ({ scores, positive: Array.from(truth, (each) => each === label) }))
    .slice(ranking.length === 2 ? 1 : 0)
    .map(({ scores, positive }) => prepareAuroc(positive, scores));
  return (counts) => {
    const confusion = confusionOf(truth, predicted, scheme.labels.length, counts);
    const { accuracy, balancedAccuracy, macroF1 } = scoresOf(confusion);
    const { recall, precision } = atRiskScores(confusion, scheme);
    const auroc = mean(areas.map((area) => area(counts)).filter((area) => !Number.isNaN(area)));
    return [accuracy, balancedAccuracy, macroF1, auroc, recall, precision];
  };
}

/** Scores every set of answers on the same resamples of the test set's groups. */
export async function scoreAll(test: TestSet, all: readonly Answers[], seed: number, work: Work): Promise<Scored[]> {
  const labels = labelsOf(test.scheme);
  const measurers = all.map((answers) => measurer(test, answers));
  const allDraws = await bootstrap(test.groups, (counts) => measurers.flatMap((each) => each(counts)), seed, work);
  const hasSpread = test.groups.some((group) => group !== test.groups[0]);
  return all.map(({ predicted }, position) => {
    const draws = allDraws.slice(position * MEASURES.length, (position + 1) * MEASURES.length);
    const values = measurers[position]!();
    const confusion = confusionOf(test.truth, predicted, labels.length);
    const { perLabel } = scoresOf(confusion);
    const measured = byMeasure((_, index) => values[index]!);
    const sheet = {
      ...measured,
      auroc: Number.isNaN(measured.auroc) ? null : measured.auroc,
      atRiskRecall: Number.isNaN(measured.atRiskRecall) ? null : measured.atRiskRecall,
      perLabel: Object.fromEntries(labels.map((label, index) => [label, perLabel[index]!])),
      intervals: byMeasure((_, index) =>
        hasSpread && !Number.isNaN(values[index]) ? intervalOf(draws[index]!) : null,
      ),
      confusion,
    };
    return { sheet, draws };
  });
}

/** `first - second`, with paired intervals. */
export function differenceOf(first: Scored, second: Scored): Difference {
  return byMeasure((measure, index) =>
    first.sheet.intervals[measure] && second.sheet.intervals[measure]
      ? {
          difference: first.sheet[measure]! - second.sheet[measure]!,
          ...pairedInterval(first.draws[index]!, second.draws[index]!),
        }
      : null,
  );
}
