import { range } from '../../base/collections.js';
import type { Work } from '../../base/work.js';
import { trivialBaselines } from '../../evaluate/baselines.js';
import { type Interval, intervalOf, pairedInterval } from '../../stats/bootstrap.js';
import { mean } from '../../stats/metrics.js';
import type { Arm, Design } from './design.js';
import { type ArmResamples, type Resampled, resampleArms } from './resample.js';
import type { TestSheet } from './test-sheet.js';
import { describeWorth, equivalentSize, unmeasurableWorth, type Worth } from './worth.js';

export interface Estimate extends Interval {
  readonly value: number;
}

export interface Measures {
  readonly macroF1: Estimate;
  readonly atRiskRecall: Estimate;
}

export interface ArmResult extends Arm, Measures {
  /** A mix less its control, on the same draws of real posts. Null where there is no control. */
  readonly gain: Measures | null;
  /** Mean accuracy on each topic, if the test set has topics. */
  readonly perTopic: Readonly<Record<string, number>>;
}

/** A rule or a zero-shot model, which trains on nothing. */
export interface Reference {
  readonly name: string;
  readonly rule: string;
  readonly predicted: Int32Array;
}

export interface TestResult {
  readonly name: string;
  readonly real: boolean;
  readonly n: number;
  readonly notAssessed: number;
  /** Posts that overlap a training set, by reason. */
  readonly leftOut: Readonly<Record<string, number>>;
  readonly arms: readonly ArmResult[];
  readonly baselines: readonly (Omit<Reference, 'predicted'> & Measures)[];
  readonly worth: readonly Worth[];
}

export interface Study extends Design {
  readonly name: string;
  readonly scheme: string;
  /** For each dataset, what each of its labels counts as. */
  readonly labelMapping: Readonly<Record<string, Readonly<Record<string, string>>>>;
  readonly cells: number;
  readonly tests: readonly TestResult[];
}

export interface AnsweredArm {
  readonly arm: Arm;
  /** One for each repeat. */
  readonly predicted: readonly Int32Array[];
}

type ScoredArm = Arm & ArmResamples;

function measuresOf(scores: ArmResamples, less?: ArmResamples): Measures {
  const estimate = ({ value, draws }: Resampled, other?: Resampled): Estimate =>
    other ? { value: value - other.value, ...pairedInterval(draws, other.draws) } : { value, ...intervalOf(draws) };
  return {
    macroF1: estimate(scores.macroF1, less?.macroF1),
    atRiskRecall: estimate(scores.atRiskRecall, less?.atRiskRecall),
  };
}

export async function scoreTest(
  sheet: TestSheet,
  answered: readonly AnsweredArm[],
  zeroShot: readonly Reference[],
  design: Design,
  work: Work,
): Promise<TestResult> {
  const references = [...zeroShot, ...trivialBaselines(sheet, sheet.surface)];
  const all = [...answered.map(({ predicted }) => predicted), ...references.map(({ predicted }) => [predicted])];
  const resampled = await resampleArms(sheet, all, design.seed, work);
  const scored = answered.map(({ arm }, index) => ({ ...arm, ...resampled[index]! }));
  const topics = Map.groupBy(range(sheet.posts.length), (post) => sheet.posts[post]!.topic);
  topics.delete(null);

  const arms = answered.map(({ arm, predicted }, index) => {
    const control =
      arm.synthetic === null
        ? undefined
        : controlsOf(scored, arm.learner).find(({ realSize }) => realSize === arm.realSize);
    const accuracyOn = (posts: number[]): number =>
      mean(predicted.flatMap((answers) => posts.map((post) => Number(answers[post] === sheet.truth[post]))));
    return {
      ...arm,
      ...measuresOf(scored[index]!),
      gain: control ? measuresOf(scored[index]!, control) : null,
      perTopic: Object.fromEntries([...topics].map(([topic, posts]) => [topic, accuracyOn(posts)])),
    };
  });
  return {
    name: sheet.name,
    real: sheet.isReal,
    n: sheet.posts.length,
    notAssessed: sheet.notAssessed,
    leftOut: sheet.leftOut.toJSON(),
    arms,
    baselines: references.map(({ name, rule }, index) => ({
      name,
      rule,
      ...measuresOf(resampled[answered.length + index]!),
    })),
    // A score on synthetic text says nothing of what the set is worth on real posts.
    worth: sheet.isReal ? worthOfEach(scored, design, new Set(sheet.truth).size) : [],
  };
}

function controlsOf(scored: readonly ScoredArm[], learner: string): ScoredArm[] {
  return scored.filter((arm) => arm.learner === learner && arm.synthetic === null);
}

function worthOfEach(scored: readonly ScoredArm[], { learners, synthetic }: Design, labelCount: number): Worth[] {
  return learners.flatMap((learner) => {
    const controls = controlsOf(scored, learner);
    const sizes = controls.map(({ realSize }) => realSize);
    return synthetic.flatMap(({ name, realLabelsSpent }) => {
      if (controls.length === 0) return [];
      const alone = scored.findLast(
        (arm) => arm.learner === learner && arm.synthetic === name && arm.realSize === realLabelsSpent,
      )!;
      const bestReal = Math.max(...controls.map(({ macroF1 }) => macroF1.value));
      const set = { synthetic: name, learner, realLabelsSpent };
      const unmeasurable = unmeasurableWorth(set, { synthetic: alone.macroF1.value, bestReal }, labelCount);
      if (unmeasurable) return unmeasurable;
      const sizeBy = (pick: (score: Resampled) => number): number =>
        equivalentSize(
          sizes,
          controls.map(({ macroF1 }) => pick(macroF1)),
          pick(alone.macroF1),
        );
      const draws = alone.macroF1.draws.map((_, resample) => sizeBy((score) => score.draws[resample]!));
      return describeWorth(
        set,
        sizes,
        sizeBy(({ value }) => value),
        draws,
      );
    });
  });
}
