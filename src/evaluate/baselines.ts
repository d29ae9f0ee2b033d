import { range } from '../base/collections.js';
import { formatCount } from '../base/display.js';
import { labelsOf } from '../corpus/scheme.js';
import { confusionOf, indexOfLargest, scoresOf } from '../stats/metrics.js';
import type { Answers, TestSet } from './scoring.js';

export type BaselineName = 'majority' | 'alwaysAtRisk' | 'length' | 'keywords';

export interface Baseline extends Answers {
  readonly name: BaselineName;
  /** The rule in words. */
  readonly rule: string;
  /** True if the test labels chose the rule, which flatters it. */
  readonly usesTestLabels: boolean;
}

/** All that the baselines know of each post. `keywords` is missing when the scheme names no keyword pack. */
export interface Surface {
  readonly lengths: readonly number[];
  readonly keywords?: readonly boolean[];
}

const LENGTH_CUTS = 50;

/** Rules that understand nothing. Each answers with the commonest at-risk label or the commonest other one. */
export function trivialBaselines(test: TestSet, { lengths, keywords }: Surface): Baseline[] {
  const { scheme, truth } = test;
  const labels = labelsOf(scheme);
  const supports = labels.map((_, label) => truth.filter((each) => each === label).length);
  const commonest = (atRisk: boolean): number =>
    indexOfLargest(
      supports.map((support, label) => (scheme.atRisk.includes(labels[label]!) === atRisk ? support : -1)),
    );
  const [risky, safe] = [commonest(true), commonest(false)];
  const flagging = (isFlagged: (post: number) => boolean): Int32Array =>
    truth.map((_, post) => (isFlagged(post) ? risky : safe));
  const majority = indexOfLargest(supports);
  const { cut, longer } = bestLengthCut(test, lengths, flagging);
  const direction = longer ? 1 : -1;

  const baselines: Baseline[] = [
    {
      name: 'majority',
      rule: `always ${labels[majority]}`,
      usesTestLabels: true,
      predicted: truth.map(() => majority),
    },
    {
      name: 'alwaysAtRisk',
      rule: `always ${labels[risky]}`,
      usesTestLabels: scheme.atRisk.length > 1,
      predicted: flagging(() => true),
    },
    {
      name: 'length',
      rule: `${labels[risky]} if ${longer ? 'over' : 'at most'} ${formatCount(cut)} characters`,
      usesTestLabels: true,
      predicted: flagging((post) => lengths[post]! > cut === longer),
      ranking:
        labels.length === 2
          ? labels.map((_, label) => lengths.map((length) => (label === risky ? direction : -direction) * length))
          : undefined,
    },
  ];
  if (!keywords) return baselines;
  return baselines.concat({
    name: 'keywords',
    rule: `${labels[risky]} if the pack ${scheme.keywords} matches`,
    usesTestLabels: labels.length > 2,
    predicted: flagging((post) => keywords[post]!),
  });
}

function bestLengthCut(
  { scheme, truth }: TestSet,
  lengths: readonly number[],
  flagging: (isFlagged: (post: number) => boolean) => Int32Array,
): { cut: number; longer: boolean } {
  const sorted = Uint32Array.from(lengths).sort();
  const cuts = new Set(range(LENGTH_CUTS).map((step) => sorted[Math.floor((step * sorted.length) / LENGTH_CUTS)]!));
  const rules = [true, false].flatMap((longer) => [...cuts].map((cut) => ({ cut, longer })));
  const scores = rules.map(({ cut, longer }) => {
    const predicted = flagging((post) => lengths[post]! > cut === longer);
    return scoresOf(confusionOf(truth, predicted, scheme.labels.length)).macroF1;
  });
  return rules[indexOfLargest(scores)]!;
}
