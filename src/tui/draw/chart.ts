import { range } from '../../base/collections.js';
import { formatCount } from '../../base/display.js';
import { alignRight, type Size } from './layout.js';
import { bold, dim, fit, type Line, type Style, styled, widthOf, wrap } from './text.js';

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Curves named `chart: series` share a chart. Any other has its own, since a loss and a score share no scale. */
export type Curves = Readonly<Record<string, readonly Point[]>>;

interface Series {
  readonly name: string;
  readonly points: readonly Point[];
}

interface Cell {
  dots: number;
  series: number;
  marked: boolean;
}

const PALETTE: readonly Style[] = ['accent', 'warn', 'good', 'info', 'bad'];
/** These tell the series apart where there is no colour. */
const MARKS = '●■▲◆▼';
const BLANK_BRAILLE = 0x2800;
/** A braille character is two dots wide and four high. These are the dots' bits, by row and column. */
const DOT_BITS = [
  [0x01, 0x08],
  [0x02, 0x10],
  [0x04, 0x20],
  [0x40, 0x80],
] as const;
/** So few values of x, such as a study's sizes, are spaced evenly and each is named. */
const FEW_STEPS = 8;
const SMALLEST_CHART = { width: 36, height: 6 };

function formatTick(value: number): string {
  return Math.abs(value) >= 1000 ? formatCount(value) : String(Number(value.toPrecision(3)));
}

function inStyleOf(series: number, text: string | undefined): Line {
  return styled(PALETTE[series % PALETTE.length], text ?? MARKS[series % MARKS.length]);
}

/** Joins points that are given as shares of the width and height. */
function plot(placed: readonly (readonly Point[])[], { width, height }: Size, marks: boolean): Line[] {
  const cells = range(height).map(() => range(width).map((): Cell => ({ dots: 0, series: 0, marked: false })));
  placed.forEach((shares, series) => {
    const points = shares.map(({ x, y }) => ({ x: x * (width * 2 - 1), y: (1 - y) * (height * 4 - 1) }));
    points.forEach((to, index) => {
      const from = points[index - 1] ?? to;
      const strides = Math.ceil(Math.max(1, Math.abs(to.x - from.x), Math.abs(to.y - from.y)));
      for (const stride of range(strides + 1)) {
        const x = Math.round(from.x + ((to.x - from.x) * stride) / strides);
        const y = Math.round(from.y + ((to.y - from.y) * stride) / strides);
        const cell = cells[y >> 2]![x >> 1]!;
        const marked = marks && stride === strides;
        cell.dots |= DOT_BITS[y % 4]![x % 2]!;
        if (marked || !cell.marked) Object.assign(cell, { series, marked });
      }
    });
  });
  const drawn = ({ dots, series, marked }: Cell): Line =>
    dots === 0 ? ' ' : inStyleOf(series, marked ? undefined : String.fromCharCode(BLANK_BRAILLE + dots));
  return cells.map((row) => row.map(drawn));
}

function axisOf(ticks: readonly number[], shareOf: (x: number) => number, width: number): string {
  return ticks.reduce((axis, tick) => {
    const label = formatTick(tick);
    const start = Math.round(shareOf(tick) * (width - label.length));
    return axis === '' || start > axis.length ? axis.padEnd(start) + label : axis;
  }, '');
}

function chart(title: string, series: readonly Series[], size: Size): Line[] {
  const all = series.flatMap(({ points }) => points);
  const xs = [...new Set(all.map(({ x }) => x))].sort((one, other) => one - other);
  const [low, high] = [Math.min(...all.map(({ y }) => y)), Math.max(...all.map(({ y }) => y))];
  const few = xs.length <= FEW_STEPS;
  const shareOf = (x: number): number =>
    few ? xs.indexOf(x) / (xs.length - 1 || 1) : (x - xs[0]!) / (xs.at(-1)! - xs[0]!);
  const placed = series.map(({ points }) =>
    points.map(({ x, y }) => ({ x: shareOf(x), y: high === low ? 0.5 : (y - low) / (high - low) })),
  );
  const keys = series.map(({ name, points }, index) => [
    name && [inStyleOf(index, undefined), ' ', name, ' '],
    dim(formatTick(points.at(-1)!.y), '  '),
  ]);
  const legend = wrap([bold(title), series[0]!.name ? '\n' : ' ', keys], size.width - 2, size.height >> 1);
  const margin = Math.max(widthOf(formatTick(low)), widthOf(formatTick(high)));
  const area = { width: Math.max(1, size.width - margin - 4), height: Math.max(1, size.height - legend.length - 1) };
  const rows = plot(placed, area, few).map((row, index) => {
    const tick = index === 0 ? formatTick(high) : index === area.height - 1 ? formatTick(low) : '';
    return [dim(alignRight(tick, margin), tick ? ' ┤' : ' │'), row];
  });
  const axis = dim(' '.repeat(margin + 2), axisOf(few ? xs : [xs[0]!, xs.at(-1)!], shareOf, area.width));
  return [...legend, ...rows, axis].map((line) => fit(line, size.width));
}

/** As many charts as fit. If not all do, the latest are shown. */
export function charts(curves: Curves, { width, height }: Size): Line[] {
  const drawable = Object.entries(curves).flatMap(([fullName, given]) => {
    const [title = '', ...name] = fullName.split(': ');
    const points = given.filter(({ x, y }) => Number.isFinite(x + y)).sort((one, other) => one.x - other.x);
    return points.length > 0 ? { title, name: name.join(': '), points } : [];
  });
  const groups = [...Map.groupBy(drawable, ({ title }) => title)];
  const across = Math.max(1, Math.min(groups.length, Math.floor(width / SMALLEST_CHART.width)));
  const down = Math.min(Math.ceil(groups.length / across), Math.floor(height / SMALLEST_CHART.height));
  const size = { width: Math.floor(width / across), height: Math.floor(height / down) };
  const drawn = groups
    .slice(Math.max(0, groups.length - across * down))
    .map(([title, series]) => chart(title, series, size));
  return range(down).flatMap((band) =>
    range(size.height).map((row) => drawn.slice(band * across, (band + 1) * across).map((lines) => lines[row])),
  );
}
