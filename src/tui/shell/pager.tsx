import { type ReactNode, useMemo } from 'react';
import { inside, panel } from '../draw/layout.js';
import type { Line } from '../draw/text.js';
import { useBody, useScroll } from './hooks.js';
import type { Binding } from './keys.js';
import { Screen } from './screen.js';

interface PagerProps {
  readonly title: string;
  readonly heading: Line;
  /** Called again only when it, or the width, changes. */
  readonly linesFor: (width: number) => readonly Line[];
  readonly keys?: readonly (Binding | false)[];
}

/** A screen of text that scrolls. */
export function Pager({ title, heading, linesFor, keys = [] }: PagerProps): ReactNode {
  const body = useBody();
  const { width, height } = inside(body);
  const lines = useMemo(() => linesFor(width), [linesFor, width]);
  const { top, footer, keys: scrolling } = useScroll(lines.length, height);
  const drawn = panel({ ...body, title: heading, footer, focused: true }, lines.slice(top, top + height));
  return <Screen title={title} lines={drawn} keys={[...keys, ...scrolling]} />;
}
