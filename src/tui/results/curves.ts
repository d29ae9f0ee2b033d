import type { Arm } from '../../experiments/study/design.js';
import type { Study } from '../../experiments/study/results.js';
import type { Entry } from '../../steps/queries/overview.js';
import type { Curves } from '../draw/chart.js';

/** Macro-F1 against the number of real labels: a chart for each test set and learner. */
function studyCurves({ tests }: Study): Curves {
  const curves = tests.flatMap(({ name, arms }) => {
    // The smaller draws of a synthetic set are never mixed, so each would be a lone point.
    const whole = arms.filter(
      (arm) => !arms.some((other) => other.synthetic === arm.synthetic && other.syntheticSize > arm.syntheticSize),
    );
    const curveOf = ({ learner, synthetic }: Arm): string =>
      `Macro-F1 by real labels (${learner}, on ${name}): ${synthetic === null ? 'real only' : `with ${synthetic}`}`;
    return [...Map.groupBy(whole, curveOf)];
  });
  return Object.fromEntries(
    curves.map(([name, arms]) => [name, arms.map(({ realSize, macroF1 }) => ({ x: realSize, y: macroF1.value }))]),
  );
}

/** The curves that an item keeps, if it keeps any. */
export function curvesOf({ kind, details }: Entry): Curves | undefined {
  return kind === 'study' ? studyCurves(details as Study) : (details as { curves?: Curves } | undefined)?.curves;
}
