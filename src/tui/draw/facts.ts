import { sum } from '../../base/collections.js';
import { formatCount } from '../../base/display.js';
import type { Scheme } from '../../corpus/scheme.js';
import { bar, table } from './layout.js';
import { fit, type Line, type Style, styled, widthOf, wrap } from './text.js';

/** Names on the left, and their values wrapped on the right. A fact with no value is left out. */
export function factLines(
  facts: readonly (readonly [name: string, value: Line])[],
  width: number,
  style: Style = 'dim',
): Line[] {
  const known = facts.filter(([, value]) => value);
  const margin = Math.min(width >> 1, Math.max(0, ...known.map(([name]) => widthOf(name))) + 2);
  return known.flatMap(([name, value]) =>
    wrap(value, width - margin).map((line, row) => [styled(style, fit(row === 0 && name, margin)), line]),
  );
}

export function labelStyle(label: string | null, { atRisk }: Scheme): Style {
  return label === null ? 'dim' : atRisk.includes(label) ? 'warn' : 'good';
}

export function labelBars(counts: Readonly<Record<string, number>>, scheme: Scheme, width: number): Line[] {
  const total = sum(Object.values(counts));
  const rows = scheme.labels
    .filter(({ name }) => Object.hasOwn(counts, name))
    .map(({ name }) => {
      const style = labelStyle(name, scheme);
      return [
        styled(style, name),
        bar(counts[name]! / total, Math.floor(width / 4), style),
        formatCount(counts[name]!),
      ];
    });
  return table(rows, width, 2);
}
