import { formatCount } from '../../base/display.js';
import type { ClassifierScores, Evaluation } from '../../evaluate/evaluation.js';
import type { ScoreSheet } from '../../evaluate/scoring.js';
import { baselineTitle, differences, footnotes, formatScore, heading } from '../../evaluate/summary.js';
import { bar, table } from '../draw/layout.js';
import { bold, dim, type Line, type Style, styled, wrap } from '../draw/text.js';

/** A score and its interval, on a scale from 0 to 1. */
function whiskers({ macroF1, intervals }: ScoreSheet, width: number, style: Style): Line {
  const place = (score: number): number => Math.round(score * (width - 1));
  const at = place(macroF1);
  const low = Math.min(at, place(intervals.macroF1?.low ?? macroF1));
  const high = Math.max(at, place(intervals.macroF1?.high ?? macroF1));
  const spread = `${'━'.repeat(at - low)}●${'━'.repeat(high - at)}`;
  return [dim('·'.repeat(low)), styled(style, spread), dim('·'.repeat(width - 1 - high))];
}

function withInterval(sheet: ScoreSheet, measure: keyof ScoreSheet['intervals']): Line[] {
  const interval = sheet.intervals[measure];
  return [
    formatScore(sheet[measure]),
    interval ? dim(`${formatScore(interval.low)}–${formatScore(interval.high)}`) : '',
  ];
}

const OTHER_MEASURES = [
  ['atRiskRecall', 'at-risk recall'],
  ['atRiskPrecision', 'at-risk precision'],
  ['balancedAccuracy', 'balanced accuracy'],
  ['auroc', 'AUROC'],
] as const;

export function scoreLines(evaluation: Evaluation, chosen: ClassifierScores, width: number): Line[] {
  const scale = Math.max(10, Math.min(60, width - 50));
  const row = (title: Line, sheet: ScoreSheet, style: Style): Line[] => [
    title,
    ...withInterval(sheet, 'macroF1'),
    whiskers(sheet, scale, style),
  ];
  const ranking = [
    [bold('Macro-F1'), '', dim('95% interval'), dim(`0${' '.repeat(scale - 2)}1`)],
    ...evaluation.classifiers.map((scores) => row(styled('accent', scores.name), scores, 'accent')),
    ...Object.entries(evaluation.baselines).map(([name, scores]) =>
      row(`· ${baselineTitle(name)}${scores.usesTestLabels ? '*' : ''}`, scores, 'warn'),
    ),
  ];
  const others = OTHER_MEASURES.map(([measure, title]) => [title, ...withInterval(chosen, measure)]);
  return [
    ...wrap(heading(evaluation), width),
    '',
    ...table(ranking, width),
    '',
    ...wrap(differences(evaluation), width),
    '',
    ...table([[bold(chosen.name)], ...others], width),
    '',
    ...wrap(dim(footnotes(evaluation)), width),
  ];
}

/** Weakest first, since those are the ones to write more posts for. */
export function sliceLines({ perTopic, perKind }: ClassifierScores, width: number): Line[] {
  const blocks = Object.entries({ Topic: perTopic, Kind: perKind }).flatMap(([title, slices]) => {
    const rows = Object.entries(slices)
      .sort(([, one], [, other]) => one.accuracy - other.accuracy)
      .map(([name, { n, accuracy, macroF1, atRiskRecall }]) => [
        name,
        formatCount(n),
        [bar(accuracy, Math.max(6, Math.min(40, width - 62))), ' ', formatScore(accuracy)],
        formatScore(macroF1),
        formatScore(atRiskRecall),
      ]);
    const head = [bold(title), ...['posts', 'accuracy', 'macro-F1', 'recall'].map((name) => dim(name))];
    return rows.length > 0 ? [...table([head, ...rows], width, 1), ''] : [];
  });
  return blocks.length > 0 ? blocks : [dim('These posts have no topics.')];
}
