import { range, sum } from '../../base/collections.js';
import { formatCount } from '../../base/display.js';
import type { GridCell } from '../../base/work.js';
import { formatDollars } from '../../providers/prices.js';
import { alignRight, bar, type Size } from '../draw/layout.js';
import { dim, fit, type Line, styled, widthOf } from '../draw/text.js';
import type { Grid } from '../shell/task.js';

const NARROWEST_COLUMN = 7;
const WIDEST_COLUMN = 30;

function fillOf({ accepted, quota }: GridCell): string {
  return `${formatCount(accepted)}/${formatCount(quota)}`;
}

/** A row for each topic and a column for each label. With too many topics, it sets them in two blocks or adds up the rest. */
export function gridLines({ cells }: Grid, { width, height }: Size): Line[] {
  const labels = [...new Set(cells.map(({ label }) => label))];
  const topics = [...Map.groupBy(cells, ({ topic }) => topic ?? 'no topic')];
  const margin = Math.min(22, Math.max(...topics.map(([topic]) => widthOf(topic))) + 1);
  const twoFit = 2 * (margin + labels.length * NARROWEST_COLUMN) <= width;
  const blocks = topics.length >= height && twoFit ? 2 : 1;
  const room = Math.max(1, height - 1) * blocks;
  if (topics.length > room) {
    const rest = topics.splice(room - 1);
    topics.push([`${rest.length} more`, rest.flatMap(([, row]) => row)]);
  }
  const column = Math.min(WIDEST_COLUMN, Math.floor((width / blocks - margin) / labels.length));
  const totalled = topics.map(([topic, row]) => ({
    topic,
    cells: labels.map((label) => {
      const own = row.filter((cell) => cell.label === label);
      return {
        topic,
        label,
        accepted: sum(own.map((cell) => cell.accepted)),
        quota: sum(own.map((cell) => cell.quota)),
      };
    }),
  }));
  const digits = Math.max(
    ...totalled.flatMap((row) => row.cells.map((cell) => fillOf({ ...cell, accepted: cell.quota }).length)),
  );
  const cellLine = (cell: GridCell): Line => {
    const style = cell.accepted >= cell.quota ? 'good' : 'accent';
    const fill = [bar(cell.accepted / cell.quota, column - digits - 3, style), ' ', alignRight(fillOf(cell), digits)];
    return fit(cell.quota > 0 && fill, column);
  };
  const heading = dim(
    ' '.repeat(margin),
    labels.map((label) => [fit(label, column - 1), ' ']),
  );
  const rows = totalled.map((row) => [fit(row.topic, margin - 1), ' ', row.cells.map(cellLine)]);
  const deep = Math.ceil(rows.length / blocks);
  return [
    range(blocks).map(() => heading),
    ...range(deep).map((row) => range(blocks).map((block) => rows[block * deep + row])),
  ];
}

export function outcomesLine({ outcomes, cost }: Grid): Line {
  const counts = Object.entries(outcomes).map(([outcome, count]) => [
    styled(outcome === 'accepted' ? 'good' : 'warn', outcome),
    ` ${formatCount(count)}  `,
  ]);
  return [dim('cost '), cost === null ? 'unknown' : cost === 0 ? 'none' : formatDollars(cost), '  ', counts];
}
