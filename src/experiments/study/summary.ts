import { formatCount, formatTable } from '../../base/display.js';
import { formatReasons, formatScore } from '../../evaluate/summary.js';
import type { ArmResult, Estimate, Study, TestResult } from './results.js';

function withInterval({ value, low, high }: Estimate): string {
  return `${formatScore(value)} (${formatScore(low)}-${formatScore(high)})`;
}

/** A star marks a gain or loss whose interval leaves out zero. */
function gainOf({ gain }: ArmResult): string {
  if (!gain) return '';
  const { value, low, high } = gain.macroF1;
  return `${value < 0 ? '' : '+'}${formatScore(value)}${low > 0 || high < 0 ? ' *' : ''}`;
}

function summariseTest(test: TestResult, { learners }: Study): string {
  const notes = [
    `${formatCount(test.n)} ${test.real ? 'real posts' : 'posts, not real'}`,
    test.notAssessed > 0 && `${formatCount(test.notAssessed)} not assessed`,
    Object.keys(test.leftOut).length > 0 && `left out for overlap: ${formatReasons(test.leftOut)}`,
  ];
  const rows = learners.flatMap((learner) => [
    [learner, 'synthetic', 'real', 'macro-F1 (95%)', 'recall', 'gain'],
    ...test.arms
      .filter((arm) => arm.learner === learner)
      .map((arm) => [
        `  ${arm.synthetic ?? 'real only'}`,
        arm.syntheticSize,
        arm.realSize,
        withInterval(arm.macroF1),
        formatScore(arm.atRiskRecall.value),
        gainOf(arm),
      ]),
  ]);
  const baselines = test.baselines.map(({ name, macroF1, atRiskRecall }) => [
    `  ${name}`,
    '',
    '',
    withInterval(macroF1),
    formatScore(atRiskRecall.value),
  ]);
  const table = formatTable([...rows, ['baselines'], ...baselines]);
  return [`On ${test.name} (${notes.filter(Boolean).join('; ')})`, table].join('\n');
}

export function summariseStudy(study: Study): string {
  const { name, cells, repeats, real, scheme, adapted, labelMapping } = study;
  const changes = Object.values(labelMapping)
    .flatMap(Object.entries)
    .filter(([from, to]) => from !== to);
  const method = [
    `${name}: ${formatCount(cells)} classifiers, ${repeats} for each row, under the scheme ${scheme}.`,
    `Real posts are drawn from ${real.name}${adapted ? ', and every row also had its text without labels' : ''}.`,
    ...(changes.length > 0
      ? [`Labels: ${[...new Set(changes.map(([from, to]) => `${from} as ${to}`))].join(', ')}.`]
      : []),
    'Recall is of at-risk posts. Gain is over the same real posts alone; * if clear of zero.',
  ];
  const sentences = study.tests.flatMap((test) =>
    test.worth.map(({ sentence }) => (study.tests.length > 1 ? `${test.name}: ${sentence}` : sentence)),
  );
  return [method.join('\n'), ...study.tests.map((test) => summariseTest(test, study)), sentences.join('\n')]
    .filter(Boolean)
    .join('\n\n');
}
