import { sum } from '../../base/collections.js';
import { formatCount } from '../../base/display.js';
import type { ClassifierScores } from '../../evaluate/evaluation.js';
import { formatScore } from '../../evaluate/summary.js';
import { table } from '../draw/layout.js';
import { bold, dim, type Line, styled, wrap } from '../draw/text.js';

export interface Cell {
  readonly row: number;
  readonly column: number;
}

/** Where the cursor starts: the commonest mistake. */
export function largestError({ confusion }: ClassifierScores): Cell {
  const errors = confusion.flatMap((counts, row) =>
    counts.flatMap((count, column) => (column === row ? [] : { row, column, count })),
  );
  return errors.reduce((largest, cell) => (cell.count > largest.count ? cell : largest));
}

export function describeCell(labels: readonly string[], { row, column }: Cell): string {
  const answer = labels[column] === undefined ? 'not assessed' : `taken for ${labels[column]}`;
  return `truly ${labels[row]}, ${row === column ? 'and rightly found' : answer}`;
}

export function confusionLines(scores: ClassifierScores, labels: readonly string[], at: Cell, width: number): Line[] {
  const { confusion, perLabel } = scores;
  const cell = (count: number, row: number, column: number): Line => {
    const style = count === 0 ? 'dim' : row === column ? 'good' : 'bad';
    const text = styled(style, ` ${formatCount(count).padStart(4)} `);
    return row === at.row && column === at.column ? styled('inverse', text) : text;
  };
  const matrix = [
    [dim('truly ↓  said →'), ...labels.map((label) => bold(label)), dim('unassessed')],
    ...labels.map((label, row) => [bold(label), ...confusion[row]!.map((count, column) => cell(count, row, column))]),
  ];
  const byLabel = [
    ['', ...['precision', 'recall', 'F1', 'posts'].map((title) => dim(title))],
    ...labels.map((label) => {
      const { precision, recall, f1, support } = perLabel[label]!;
      return [label, ...[precision, recall, f1].map(formatScore), formatCount(support)];
    }),
  ];
  const count = confusion[at.row]![at.column]!;
  const chosen = [bold(formatCount(count)), ` of ${formatCount(sum(confusion[at.row]!))} ${describeCell(labels, at)}.`];
  return [
    ...table(matrix, width, 1),
    '',
    ...wrap([chosen, count > 0 && dim(' Press enter to read them.')], width),
    '',
    ...table(byLabel, width, 1),
  ];
}
