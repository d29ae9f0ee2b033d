import { groupBy } from '../../base/collections.js';
import { formatCount } from '../../base/display.js';
import type { Study } from '../../experiments/study/results.js';
import type { Entry } from '../../steps/queries/overview.js';
import type { Curves } from '../draw/chart.js';

/** Macro-F1 against the number of real labels: a chart for each test set and learner. */
function studyCurves({ tests }: Study): Curves {
  const curves = tests.flatMap(({ name, arms }) => [
    ...groupBy(arms, ({ learner, synthetic, syntheticSize }) => {
      const series = synthetic === null ? 'real only' : `+ ${formatCount(syntheticSize)} of ${synthetic}`;
      return `Macro-F1 by real labels, ${learner} on ${name}: ${series}`;
    }),
  ]);
  return Object.fromEntries(
    curves.map(([name, arms]) => [name, arms.map(({ realSize, macroF1 }) => ({ x: realSize, y: macroF1.value }))]),
  );
}

/** The curves that an item keeps, if it keeps any. */
export function curvesOf({ kind, details }: Entry): Curves | undefined {
  return kind === 'study' ? studyCurves(details as Study) : (details as { curves?: Curves } | undefined)?.curves;
}
