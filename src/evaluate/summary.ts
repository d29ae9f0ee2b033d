import { sum } from '../base/collections.js';
import { formatCount, formatTable } from '../base/display.js';
import type { Evaluation } from './evaluation.js';
import type { ScoreSheet } from './scoring.js';

export function baselineTitle(name: string): string {
  return name === 'alwaysAtRisk' ? 'always at-risk' : name;
}

export function formatScore(score: number | null): string {
  return score === null ? '-' : score.toFixed(3);
}

function signed(value: number): string {
  return `${value < 0 ? '' : '+'}${value.toFixed(3)}`;
}

/** Such as `3 same text, 1 near duplicate`. */
export function formatReasons(counts: Readonly<Record<string, number>>): string {
  return Object.entries(counts)
    .map(([reason, count]) => `${formatCount(count)} ${reason.replace('-', ' ').replace('english', 'English')}`)
    .join(', ');
}

/** An evaluation as plain text, made to fit 80 columns. */
export function summarise(evaluation: Evaluation): string {
  const blocks = [
    heading(evaluation),
    scoreTable(evaluation),
    differences(evaluation),
    confusionTable(evaluation),
    sliceTable(evaluation, 'perTopic', 'topic'),
    sliceTable(evaluation, 'perKind', 'kind'),
    `${footnotes(evaluation)}\nSaved as ${evaluation.name}.`,
  ];
  return blocks.filter(Boolean).join('\n\n');
}

export function scoresInBrief(evaluation: Evaluation): string {
  return [heading(evaluation), scoreTable(evaluation), footnotes(evaluation)].join('\n\n');
}

export function heading(evaluation: Evaluation): string {
  const { dataset, n, realText, labels, perLabel, leftOut, notAssessed, notAssessedReasons, warnings } = evaluation;
  const kind =
    realText === n ? 'real posts' : realText === 0 ? 'synthetic posts (not real)' : 'posts, partly synthetic';
  const present = labels.filter((label) => perLabel[label]!.support > 0);
  const supports = present.map((label) => `${formatCount(perLabel[label]!.support)} ${label}`);
  const missed = sum(evaluation.confusion.map((row) => row.at(-1)!));
  const { unlabelled, ...overlap } = leftOut;
  const lines = [
    `${dataset}: ${formatCount(n)} ${kind}; scored: ${supports.join(', ')}`,
    Object.keys(overlap).length > 0 && `Left out for overlap with training: ${formatReasons(overlap)}`,
    unlabelled && `Left out for having no label: ${formatCount(unlabelled)}`,
    notAssessed > 0 &&
      `Not assessed: ${formatReasons(notAssessedReasons)}; ${missed > 0 ? `${formatCount(missed)} at risk, so missed` : 'none at risk'}`,
    ...mappings(evaluation),
    ...warnings,
  ];
  return lines.filter(Boolean).join('\n');
}

function mappings({ labelMapping, labels }: Evaluation): string[] {
  const changed = Object.entries(labelMapping).filter(([, map]) => Object.keys(map).some((from) => map[from] !== from));
  return changed.map(([name, mapping]) => {
    const sources = (label: string): string[] => Object.keys(mapping).filter((from) => mapping[from] === label);
    return `Labels of ${name}: ${labels.map((label) => `${sources(label).join(', ')} → ${label}`).join('; ')}`;
  });
}

function scoreTable({ classifiers, baselines }: Evaluation): string {
  const row = (title: string, sheet: ScoreSheet): string[] => {
    const interval = sheet.intervals.macroF1;
    const range = interval ? ` (${formatScore(interval.low)}–${formatScore(interval.high)})` : '';
    const others = [sheet.balancedAccuracy, sheet.auroc, sheet.atRiskRecall, sheet.atRiskPrecision];
    return [title, formatScore(sheet.macroF1) + range, ...others.map(formatScore)];
  };
  return formatTable([
    ['', 'macro-F1 (95%)', 'bal. acc.', 'AUROC', 'recall', 'precision'],
    ...classifiers.map((scores) => row(scores.name, scores)),
    ...Object.entries(baselines).map(([name, scores]) =>
      row(`· ${baselineTitle(name)}${scores.usesTestLabels ? '*' : ''}`, scores),
    ),
  ]);
}

export function differences({ differences }: Evaluation): string {
  const rows = differences.flatMap(({ first, second, macroF1 }) => {
    if (!macroF1) return [];
    const { difference, low, high } = macroF1;
    const verdict = low > 0 ? 'better' : high < 0 ? 'worse' : 'no clear difference';
    const pair = `${first} vs ${baselineTitle(second)}`;
    return [[pair, `${signed(difference)} (${signed(low)} to ${signed(high)})`, verdict]];
  });
  return formatTable(rows);
}

function confusionTable({ classifiers, labels, confusion, perLabel }: Evaluation): string {
  const answers = [...labels, 'not assessed'];
  const isUsed = (label: number): boolean => sum(confusion[label] ?? []) + sum(confusion.map((row) => row[label]!)) > 0;
  const used = <Cell>(cells: readonly Cell[]): Cell[] => cells.filter((_, label) => isUsed(label));
  return formatTable([
    [`${classifiers[0]!.name} said →`, ...used(answers), 'F1'],
    ...used(labels.map((label, row) => [`truly ${label}`, ...used(confusion[row]!), formatScore(perLabel[label]!.f1)])),
  ]);
}

function sliceTable({ classifiers }: Evaluation, field: 'perTopic' | 'perKind', title: string): string {
  const slices = Object.entries(classifiers[0]![field]);
  if (slices.length === 0) return '';
  return formatTable([
    [`accuracy by ${title}`, 'posts', ...classifiers.map(({ name }) => name)],
    ...slices.map(([slice, { n }]) => [
      slice,
      n,
      ...classifiers.map((each) => formatScore(each[field][slice]!.accuracy)),
    ]),
  ]);
}

export function footnotes({ baselines }: Evaluation): string {
  return [
    'Recall and precision are for at-risk posts. · marks a trivial baseline.',
    `* Fitted to these posts' labels (length: ${baselines.length!.rule}).`,
  ].join('\n');
}
