import type { Evaluation } from '../evaluate/evaluation.js';
import type { Measure, ScoreSheet } from '../evaluate/scoring.js';
import { baselineTitle, heading } from '../evaluate/summary.js';
import { type Block, type Report, type Score, section, table } from './document.js';

function scoreOf(sheet: ScoreSheet, measure: Measure): Score {
  return { value: sheet[measure], ...sheet.intervals[measure] };
}

export function evaluationReport(evaluation: Evaluation): Report {
  const { classifiers, baselines, differences, labels } = evaluation;
  const contestants = [
    ...classifiers.map((sheet) => ({ name: sheet.name, series: 'classifier', sheet })),
    ...Object.entries(baselines).map(([name, sheet]) => ({
      name: baselineTitle(name),
      series: 'trivial baseline',
      sheet,
    })),
  ];
  const chart = (measure: Measure, x: string): Block => ({
    chart: {
      kind: 'intervals',
      caption: `${x}, with 95% bootstrap intervals by group.`,
      x,
      rows: contestants.map(({ name, series, sheet }) => ({ name, series, ...scoreOf(sheet, measure) })),
    },
  });
  const slices = (field: 'perTopic' | 'perKind', title: string): Block =>
    table(
      `${title}s`,
      `Accuracy by ${title}.`,
      [title, 'posts', ...classifiers.map(({ name }) => name)],
      Object.entries(evaluation[field]).map(([slice, { n }]) => [
        slice,
        n,
        ...classifiers.map((each) => ({ value: each[field][slice]!.accuracy })),
      ]),
    );
  const measures = ['macroF1', 'balancedAccuracy', 'auroc', 'atRiskRecall', 'atRiskPrecision'] as const;
  return {
    title: `Evaluation: ${evaluation.name}`,
    sections: [
      ...section(
        'What was scored',
        { list: heading(evaluation).split('\n') },
        'A classifier is a research and triage aid, not a diagnosis.',
      ),
      ...section(
        'Scores',
        chart('macroF1', 'Macro-F1'),
        chart('atRiskRecall', 'At-risk recall'),
        table(
          'scores',
          `Scores on ${evaluation.dataset}, with 95% intervals.`,
          ['classifier', 'macro-F1', 'balanced accuracy', 'AUROC', 'at-risk recall', 'at-risk precision'],
          contestants.map(({ name, sheet }) => [name, ...measures.map((measure) => scoreOf(sheet, measure))]),
        ),
        {
          list: Object.entries(baselines).map(
            ([name, { rule, usesTestLabels }]) =>
              `${baselineTitle(name)}: ${rule}${usesTestLabels ? " (fitted to these posts' labels)" : ''}`,
          ),
        },
        table(
          'differences',
          'Paired differences in macro-F1: the first less the second.',
          ['first', 'second', 'difference'],
          differences.map(({ first, second, macroF1 }) => [
            first,
            baselineTitle(second),
            macroF1 && { ...macroF1, value: macroF1.difference },
          ]),
        ),
      ),
      ...section(
        'Labels',
        table(
          'labels',
          'For each true label: its scores, and how its posts were answered.',
          [
            'classifier',
            'true label',
            'precision',
            'recall',
            'F1',
            ...labels.map((label) => `said ${label}`),
            'not assessed',
          ],
          classifiers.flatMap(({ name, perLabel, confusion }) =>
            labels.map((label, row) => {
              const { precision, recall, f1 } = perLabel[label]!;
              return [name, label, ...[precision, recall, f1].map((value) => ({ value })), ...confusion[row]!];
            }),
          ),
        ),
      ),
      ...section('Slices', slices('perTopic', 'topic'), slices('perKind', 'kind')),
    ],
  };
}
