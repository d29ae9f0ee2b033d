import { range } from '../../base/collections.js';
import { formatCount } from '../../base/display.js';
import { alignRight, type Size, spread } from './layout.js';
import { dim, type Line, type Style, styled, widthOf } from './text.js';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export type Curves = Readonly<Record<string, readonly Point[]>>;

const PALETTE: readonly Style[] = ['accent', 'warn', 'good', 'info', 'bad'];
const BLANK_BRAILLE = 0x2800;
/** A braille character is two dots wide and four high. These are the dots' bits, by row and column. */
const DOT_BITS = [
  [0x01, 0x08],
  [0x02, 0x10],
  [0x04, 0x20],
  [0x40, 0x80],
] as const;

function formatTick(value: number): string {
  return Math.abs(value) >= 1000 ? formatCount(value) : String(Number(value.toPrecision(3)));
}

function extentOf(values: readonly number[]): [number, number] {
  return [Math.min(...values), Math.max(...values)];
}

/** One curve with its axes, under its name and last value. */
function chart(name: string, unsorted: readonly Point[], style: Style, size: Size): Line[] {
  const points = unsorted.toSorted((one, other) => one.x - other.x);
  const [left, right] = extentOf(points.map(({ x }) => x));
  const [low, high] = extentOf(points.map(({ y }) => y));
  const margin = Math.max(widthOf(formatTick(low)), widthOf(formatTick(high)));
  const columns = Math.max(1, size.width - margin - 4);
  const rows = Math.max(1, size.height - 2);
  const cells = range(rows).map(() => new Uint8Array(columns));
  const placed = points.map(({ x, y }) => ({
    x: ((x - left) / (right - left || 1)) * (columns * 2 - 1),
    y: (high === low ? 0.5 : (high - y) / (high - low)) * (rows * 4 - 1),
  }));
  placed.forEach((to, index) => {
    const from = placed[index - 1] ?? to;
    const strides = Math.ceil(Math.max(1, Math.abs(to.x - from.x), Math.abs(to.y - from.y)));
    for (const stride of range(strides + 1)) {
      const x = Math.round(from.x + ((to.x - from.x) * stride) / strides);
      const y = Math.round(from.y + ((to.y - from.y) * stride) / strides);
      cells[y >> 2]![x >> 1]! |= DOT_BITS[y % 4]![x % 2]!;
    }
  });
  const plot = cells.map((row, index) => {
    const tick = index === 0 ? formatTick(high) : index === rows - 1 ? formatTick(low) : '';
    const dots = Array.from(row, (bits) => (bits ? String.fromCharCode(BLANK_BRAILLE + bits) : ' '));
    return [dim(alignRight(tick, margin), tick ? ' ┤' : ' │'), styled(style, dots.join(''))];
  });
  return [
    spread([styled(style, name), ' ', formatTick(points.at(-1)!.y)], '', size.width),
    ...plot.map((line) => [line, '  ']),
    dim(' '.repeat(margin + 2), spread(formatTick(left), formatTick(right), columns), '  '),
  ];
}

const SMALLEST_CHART = { width: 30, height: 5 };

/** A chart for each curve, since a loss and a score share no scale. If not all fit, the latest are shown. */
export function charts(curves: Curves, { width, height }: Size): Line[] {
  const drawable = Object.entries(curves)
    .map(([name, points]) => ({ name, points: points.filter(({ x, y }) => Number.isFinite(x + y)) }))
    .filter(({ points }) => points.length > 0);
  const across = Math.max(1, Math.min(drawable.length, Math.floor(width / SMALLEST_CHART.width)));
  const down = Math.min(Math.ceil(drawable.length / across), Math.floor(height / SMALLEST_CHART.height));
  const size = { width: Math.floor(width / across), height: Math.floor(height / down) };
  const drawn = drawable
    .slice(Math.max(0, drawable.length - across * down))
    .map(({ name, points }, index) => chart(name, points, PALETTE[index % PALETTE.length]!, size));
  return range(down).flatMap((band) =>
    range(size.height).map((row) => drawn.slice(band * across, (band + 1) * across).map((lines) => lines[row])),
  );
}
