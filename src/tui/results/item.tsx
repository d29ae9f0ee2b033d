import { type ReactNode, useCallback } from 'react';
import type { Shown } from '../../steps/data/show.js';
import { type Curves, charts } from '../draw/chart.js';
import { dim, type Line, styled, wrap } from '../draw/text.js';
import { useLoaded, useWorkbench } from '../shell/hooks.js';
import { Pager } from '../shell/pager.js';
import { TryText } from './try-text.js';

const CHART_HEIGHT = 12;

/** A classifier, study or audit, as `show` prints it, under its curves. */
export function Item({ name }: { readonly name: string }): ReactNode {
  const workbench = useWorkbench();
  const { value, problem } = useLoaded((work) => workbench.ask({ step: 'show', options: { name } }, work), [name]);
  const shown = value?.result as Shown | undefined;
  const drawnLive = workbench.tasks.findLast(({ outputs }) => outputs.includes(name))?.curves;
  const curves = (shown?.details as { curves?: Curves } | undefined)?.curves ?? drawnLive;
  const linesFor = useCallback(
    (width: number): Line[] => [
      ...charts(curves ?? {}, { width, height: CHART_HEIGHT }),
      ...wrap(problem ? styled('bad', problem) : (value?.text ?? dim('Reading…')), width),
    ],
    [curves, value, problem],
  );
  const keys = [
    shown?.kind === 'classifier' && { keys: 'p', hint: 'try a text', run: () => workbench.open(<TryText />) },
  ];
  return <Pager title={name} heading={name} linesFor={linesFor} keys={keys} />;
}
