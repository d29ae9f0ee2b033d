import {
  createContext,
  type DependencyList,
  useContext,
  useEffect,
  useLayoutEffect,
  useState,
  useSyncExternalStore,
} from 'react';
import { messageOf } from '../../base/errors.js';
import type { Work } from '../../base/work.js';
import type { Size } from '../draw/layout.js';
import type { Binding, Key } from './keys.js';
import type { Workbench } from './workbench.js';

/** `top` has the keys, `under` shows around a dialog, and `hidden` only keeps its state. */
export type Standing = 'top' | 'under' | 'hidden';

export const WorkbenchContext = createContext<Workbench | undefined>(undefined);
export const StandingContext = createContext<Standing>('top');

const noSubscription = () => (): void => {};

/** The workbench. The component is drawn again when that changes, unless it is hidden. */
export function useWorkbench(): Workbench {
  const workbench = useContext(WorkbenchContext)!;
  const hidden = useContext(StandingContext) === 'hidden';
  useSyncExternalStore(hidden ? noSubscription : workbench.subscribe, () => workbench.version);
  return workbench;
}

/** The room between the title bar and the hint bar. */
export function useBody(): Size {
  const { width, height } = useWorkbench().terminal.size;
  return { width, height: height - 2 };
}

export function useOnTop(): boolean {
  return useContext(StandingContext) === 'top';
}

export function useKeys(onKey: (key: Key) => unknown): void {
  const workbench = useContext(WorkbenchContext)!;
  const onTop = useOnTop();
  useLayoutEffect(() => {
    if (onTop) workbench.onKey = onKey;
  });
}

export interface Cursor {
  readonly index: number;
  readonly moveTo: (index: number) => void;
  readonly keys: Binding[];
}

export function movementKeys(index: number, count: number, page: number, moveTo: (index: number) => void): Binding[] {
  const move = (keys: string, help: string, to: number): Binding => ({
    keys,
    help,
    run: () => moveTo(within(to, count)),
  });
  return [
    move('up k', 'move up, down', index - 1),
    move('down j', 'move up, down', index + 1),
    move('pageup', 'a page up, down', index - page),
    move('pagedown', 'a page up, down', index + page),
    move('home', 'to the first, last', 0),
    move('end G', 'to the first, last', count),
  ];
}

function within(index: number, count: number): number {
  return Math.max(0, Math.min(index, count - 1));
}

/** A place among `count` rows, with the usual keys to move it. */
export function useCursor(count: number, page: number, start = 0): Cursor {
  const [wanted, moveTo] = useState(start);
  const index = within(wanted, count);
  return { index, moveTo, keys: movementKeys(index, count, page, moveTo) };
}

export interface Scroll {
  readonly top: number;
  /** Says which lines are in view, if not all are. */
  readonly footer: string;
  readonly keys: Binding[];
}

export function scrollFooter(top: number, height: number, lines: number): string {
  return lines > height ? `↑↓ ${top + 1}–${top + height} of ${lines}` : '';
}

export function useScroll(lines: number, height: number): Scroll {
  const { index: top, keys } = useCursor(lines - height + 1, height - 1);
  return { top, keys, footer: scrollFooter(top, height, lines) };
}

export interface Loaded<Value> {
  /** The last value stays while the next one loads, so that a screen does not blink. */
  readonly value?: Value;
  readonly problem?: string;
  readonly loading: boolean;
}

/** Loads a value once its inputs have stood still for `delayMs`, and cancels a load that is no longer wanted. */
export function useLoaded<Value>(
  load: (work: Work) => Promise<Value | undefined>,
  inputs: DependencyList,
  delayMs = 0,
): Loaded<Value> {
  const [loaded, setLoaded] = useState<Loaded<Value>>({ loading: true });
  useEffect(() => {
    const controller = new AbortController();
    const settle = (outcome: Loaded<Value>): unknown => controller.signal.aborted || setLoaded(outcome);
    setLoaded((earlier) => (earlier.loading ? earlier : { ...earlier, loading: true }));
    const timer = setTimeout(() => {
      load({ signal: controller.signal, emit: () => {} }).then(
        (value) => settle({ value, loading: false }),
        (error: unknown) => settle({ problem: messageOf(error), loading: false }),
      );
    }, delayMs);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, inputs);
  return loaded;
}
