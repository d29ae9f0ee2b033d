import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { formatCount } from '../base/display.js';
import type { Chart } from './document.js';

/** Okabe and Ito's colours, which most colour-blind readers can tell apart, and then a few more. */
const COLOURS = [
  '#0072b2',
  '#d55e00',
  '#009e73',
  '#cc79a7',
  '#e69f00',
  '#56b4e9',
  '#5d3a9b',
  '#8c6d31',
  '#b2182b',
  '#555555',
];
const LONGEST_LABEL = 36;
const LETTER_WIDTH = 7;

export interface Drawn {
  readonly svg: string;
  readonly legend: readonly { readonly name: string; readonly colour: string }[];
}

type Of<Kind extends Chart['kind']> = Extract<Chart, { kind: Kind }>;

function curves({ x, y, points, levels }: Of<'curves'>): Plot.PlotOptions {
  const sizes = [...new Set(points.map((point) => point.x))].sort((one, other) => one - other);
  // A log scale has no zero, so "none" stands half a step before the least size.
  const least = sizes.find((size) => size > 0) ?? 1;
  const placeOf = (size: number): number => size || least / 2;
  const width = Math.log(placeOf(sizes.at(-1)!) / placeOf(sizes[0]!));
  const ticks: number[] = [];
  for (const size of sizes) if (!ticks.length || Math.log(size / ticks.at(-1)!) > width / 16) ticks.push(placeOf(size));
  const at = { x: (point: { x: number }) => placeOf(point.x), z: 'series' };
  const sorted = points.toSorted((one, other) => one.x - other.x);
  return {
    height: 340,
    marginRight: levels.length > 0 ? 110 : 30,
    x: {
      type: 'log',
      label: x,
      ticks,
      inset: 12,
      tickFormat: (size: number) => (size < least ? '0' : formatCount(size)),
    },
    y: { label: y, grid: true, nice: true },
    marks: [
      Plot.ruleY(levels, { y: 'value', stroke: '#666', strokeDasharray: '4 4' }),
      Plot.text(levels, { y: 'value', text: 'name', frameAnchor: 'right', textAnchor: 'start', dx: 6, fill: '#555' }),
      Plot.areaY(sorted, { ...at, y1: 'low', y2: 'high', fill: 'series', fillOpacity: 0.12 }),
      Plot.ruleX(sorted, { x: at.x, y1: 'low', y2: 'high', stroke: 'series', strokeOpacity: 0.35 }),
      Plot.lineY(sorted, { ...at, y: 'value', stroke: 'series', strokeWidth: 2 }),
      Plot.dot(sorted, { ...at, y: 'value', fill: 'series', r: 3.5 }),
    ],
  };
}

function intervals({ x, rows }: Of<'intervals'>): Plot.PlotOptions {
  const labels = rows.map(({ name }) => (name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL - 1)}…` : name));
  const y = (_: unknown, row: number): number => row;
  return {
    height: 60 + 26 * rows.length,
    marginLeft: 20 + LETTER_WIDTH * Math.max(...labels.map(({ length }) => length)),
    x: { label: x, grid: true, nice: true },
    y: { type: 'point', label: null, domain: rows.map(y), tickFormat: (row: number) => labels[row], tickSize: 0 },
    marks: [
      Plot.ruleY(rows, { y, x1: 'low', x2: 'high', stroke: 'series', strokeWidth: 2 }),
      Plot.dot(rows, { y, x: 'value', fill: 'series', r: 4 }),
    ],
  };
}

function bars({ x, y, bars }: Of<'bars'>): Plot.PlotOptions {
  return {
    height: 260,
    fx: { label: x, axis: 'bottom', domain: [...new Set(bars.map(({ bin }) => bin))] },
    x: { axis: null, domain: [...new Set(bars.map(({ series }) => series))] },
    y: { label: y, grid: true, percent: true },
    marks: [Plot.barY(bars, { fx: 'bin', x: 'series', y: 'value', fill: 'series' }), Plot.ruleY([0])],
  };
}

/** `colours` holds the page's colour for each series, so that a series looks the same in every chart. */
export function draw(chart: Chart, colours: Map<string, string>): Drawn {
  const data = chart.kind === 'curves' ? chart.points : chart.kind === 'intervals' ? chart.rows : chart.bars;
  const legend = [...new Set(data.map(({ series }) => series))].map((name) => {
    return { name, colour: colours.getOrInsertComputed(name, () => COLOURS[colours.size % COLOURS.length]!) };
  });
  const svg = Plot.plot({
    document: parseHTML('<html></html>').document,
    width: 820,
    marginTop: 30,
    marginBottom: 44,
    marginLeft: 56,
    style: { fontSize: '13px' },
    color: { type: 'categorical', domain: legend.map(({ name }) => name), range: legend.map(({ colour }) => colour) },
    ...(chart.kind === 'curves' ? curves(chart) : chart.kind === 'intervals' ? intervals(chart) : bars(chart)),
  });
  return { svg: String(svg), legend };
}
