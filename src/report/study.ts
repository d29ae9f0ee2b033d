import { formatCount } from '../base/display.js';
import { baselineTitle, formatReasons } from '../evaluate/summary.js';
import type { ArmResult, Study, TestResult } from '../experiments/study/results.js';
import { type Block, type Report, type Section, section, table } from './document.js';

const REAL_ONLY = 'real only';
const REAL_LABELS = 'Real labels used';

export function studyReport(study: Study): Report {
  const worth = study.tests.flatMap(({ name, worth }) => worth.map(({ sentence }) => `On ${name}: ${sentence}`));
  const rows = study.tests.flatMap((test) =>
    test.arms.map((arm) => [
      test.name,
      arm.learner,
      arm.synthetic ?? REAL_ONLY,
      arm.syntheticSize,
      arm.realSize,
      arm.macroF1,
      arm.atRiskRecall,
      arm.gain?.macroF1 ?? null,
    ]),
  );
  const baselines = study.tests.flatMap((test) =>
    test.baselines.map(({ name, rule, macroF1, atRiskRecall }) => [
      test.name,
      baselineTitle(name),
      rule,
      macroF1,
      atRiskRecall,
    ]),
  );
  return {
    title: `Study: ${study.name}`,
    sections: [
      ...section('What the synthetic text is worth', { list: worth }),
      ...section('Method', methodOf(study), { list: study.tests.map(describeTest) }),
      ...study.tests.flatMap((test) => study.learners.flatMap((learner) => chartsOf(test, learner))),
      ...section(
        'All scores',
        table(
          'scores',
          'Means over the repeats, with 95% intervals. Gain is in macro-F1, over the same real posts alone.',
          [
            'test set',
            'learner',
            'training set',
            'synthetic posts',
            'real labels',
            'macro-F1',
            'at-risk recall',
            'gain',
          ],
          rows,
        ),
        table(
          'baselines',
          "Baselines. The majority and length rules are fitted to the test set's own labels.",
          ['test set', 'baseline', 'rule', 'macro-F1', 'at-risk recall'],
          baselines,
        ),
      ),
      ...study.tests.flatMap(topicsOf),
    ],
  };
}

function methodOf({ learners, real, synthetic, repeats, seed, adapted, scheme, cells, labelMapping }: Study): string {
  const sets = synthetic.map(
    ({ name, size, realLabelsSpent }) =>
      `${name} (${formatCount(size)} posts${realLabelsSpent > 0 ? `, made with ${formatCount(realLabelsSpent)} real labels, which count against its budget` : ''})`,
  );
  const changes = Object.entries(labelMapping).flatMap(([name, mapping]) => {
    const changed = Object.entries(mapping).filter(([from, to]) => from !== to);
    return changed.length > 0
      ? `In ${name}, ${changed.map(([from, to]) => `${from} counts as ${to}`).join(', ')}.`
      : [];
  });
  return [
    `${formatCount(cells)} classifiers (${learners.join('; ')}) were trained under the ${scheme} scheme: on synthetic text, on real posts, and on both.`,
    `Synthetic sets: ${sets.join(', ')}. Real posts were drawn from the ${formatCount(real.size)} of ${real.name}${adapted ? ', whose text without labels every classifier also had' : ''}.`,
    `Each score is a mean over ${repeats} ${repeats === 1 ? 'draw' : 'draws'} (seed ${seed}), with a 95% bootstrap interval that resamples the test set by group; gains are paired.`,
    ...changes,
  ].join(' ');
}

function describeTest({ name, real, n, notAssessed, leftOut }: TestResult): string {
  return [
    `${name}: ${formatCount(n)} ${real ? 'real posts' : 'posts that are not real, so its scores say nothing of real ones'}`,
    ...(notAssessed > 0 ? [`${formatCount(notAssessed)} not assessed`] : []),
    ...(Object.keys(leftOut).length > 0 ? [`left out for overlap with training: ${formatReasons(leftOut)}`] : []),
  ].join('; ');
}

function isWhole(arm: ArmResult, arms: readonly ArmResult[]): boolean {
  return arms.every(
    ({ synthetic, syntheticSize }) => synthetic !== arm.synthetic || syntheticSize <= arm.syntheticSize,
  );
}

/** It has the fewest real labels that its set can have. */
function isAlone(arm: ArmResult, arms: readonly ArmResult[]): boolean {
  return (
    arm.synthetic !== null &&
    arms.every(({ synthetic, realSize }) => synthetic !== arm.synthetic || realSize >= arm.realSize)
  );
}

function chartsOf(test: TestResult, learner: string): Section[] {
  const arms = test.arms.filter((arm) => arm.learner === learner);
  const whole = arms.filter((arm) => isWhole(arm, arms));
  const alone = arms.filter((arm) => isAlone(arm, arms));
  const mixes = whole.filter(({ gain }) => gain);
  const [best] = test.baselines.toSorted((one, other) => other.macroF1.value - one.macroF1.value);
  const baseline = best ? [{ name: baselineTitle(best.name), value: best.macroF1.value }] : [];
  const curves = (
    caption: string,
    [x, y]: string[],
    shown: ArmResult[],
    pointOf: (arm: ArmResult) => [number, ArmResult['macroF1']],
    levels: typeof baseline = [],
  ): Block => ({
    chart: {
      kind: 'curves',
      caption,
      x: x!,
      y: y!,
      levels,
      points: shown.map((arm) => ({ series: arm.synthetic ?? REAL_ONLY, x: pointOf(arm)[0], ...pointOf(arm)[1] })),
    },
  });
  return section(
    `${learner} on ${test.name}`,
    curves(
      'Learning curves, with 95% bands. The dashed line is the best baseline.',
      [REAL_LABELS, 'Macro-F1'],
      whole,
      (arm) => [arm.realSize, arm.macroF1],
      baseline,
    ),
    mixes.length > 0 &&
      curves(
        'What each set adds to the same real posts. A band that is clear of zero is a clear gain or loss.',
        [REAL_LABELS, 'Gain in macro-F1'],
        mixes,
        (arm) => [arm.realSize, arm.gain!.macroF1],
        [{ name: 'no gain', value: 0 }],
      ),
    curves('The share of at-risk posts found.', [REAL_LABELS, 'At-risk recall'], whole, (arm) => [
      arm.realSize,
      arm.atRiskRecall,
    ]),
    alone.some((arm) => !isWhole(arm, arms)) &&
      curves(
        'Synthetic text alone. Where a curve has flattened, more posts of that kind will not help.',
        ['Synthetic posts', 'Macro-F1'],
        alone,
        (arm) => [arm.syntheticSize, arm.macroF1],
      ),
  );
}

/** Each synthetic set alone, beside the most real posts. */
function topicsOf(test: TestResult): Section[] {
  const mostReal = Math.max(...test.arms.map(({ realSize }) => realSize));
  const shown = test.arms.filter((arm) =>
    arm.synthetic === null ? arm.realSize === mostReal : isWhole(arm, test.arms) && isAlone(arm, test.arms),
  );
  return section(
    `Topics of ${test.name}`,
    table(
      `topics-${test.name}`,
      `Accuracy on each topic of ${test.name}.`,
      [
        'topic',
        ...shown.map(
          ({ learner, synthetic, realSize }) => `${learner}: ${synthetic ?? `${formatCount(realSize)} real`}`,
        ),
      ],
      Object.keys(test.arms[0]?.perTopic ?? {}).map((topic) => [
        topic,
        ...shown.map(({ perTopic }) => ({ value: perTopic[topic]! })),
      ]),
    ),
  );
}
