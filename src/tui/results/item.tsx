import { type ReactNode, useCallback, useState } from 'react';
import type { Work } from '../../base/work.js';
import type { Shown } from '../../steps/data/show.js';
import type { Entry } from '../../steps/queries/overview.js';
import { charts } from '../draw/chart.js';
import { dim, type Line, styled, wrap } from '../draw/text.js';
import { useLoaded, useWorkbench } from '../shell/hooks.js';
import { Pager } from '../shell/pager.js';
import { cardLine } from './card.js';
import { curvesOf } from './curves.js';
import { TryText } from './try-text.js';

const CHART_HEIGHT = 14;

/** A classifier, study or audit, in its own words, under its curves. */
export function Item({ entry }: { readonly entry: Entry }): ReactNode {
  const workbench = useWorkbench();
  const { name, kind } = entry;
  const read = async (work: Work): Promise<Line> => {
    const { text, result } = await workbench.ask({ step: 'show', options: { name } }, work);
    const { printed } = result as Shown;
    return printed && kind === 'classifier' ? cardLine(printed) : (printed ?? text);
  };
  const { value, problem } = useLoaded(read, [name]);
  const [curves] = useState(
    () => curvesOf(entry) ?? workbench.tasks.findLast(({ outputs }) => outputs.includes(name))?.curves ?? {},
  );
  const linesFor = useCallback(
    (width: number): Line[] => {
      const count = new Set(Object.keys(curves).map((curve) => curve.split(': ')[0])).size;
      const drawn = charts(curves, { width, height: CHART_HEIGHT * Math.ceil(count / 2) });
      const text = problem ? styled('bad', problem) : (value ?? dim('Reading…'));
      return [...drawn, ...wrap([count > 0 && '\n', text], width)];
    },
    [curves, value, problem],
  );
  const keys = [kind === 'classifier' && { keys: 'p', hint: 'try a text', run: () => workbench.open(<TryText />) }];
  return <Pager title={name} heading={kind} linesFor={linesFor} keys={keys} />;
}
