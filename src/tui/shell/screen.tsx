import { Box, Transform } from 'ink';
import type { ReactNode } from 'react';
import { hintBar, titleBar } from '../draw/bars.js';
import { factLines } from '../draw/facts.js';
import { inside, panel, type Size } from '../draw/layout.js';
import { dim, type Line, paint, plainText, wrap } from '../draw/text.js';
import { useBody, useKeys, useOnTop, useScroll, useWorkbench } from './hooks.js';
import { type Binding, bindingFor, type Key, showKey } from './keys.js';
import { statusOf } from './status.js';

interface LayerProps {
  readonly title: string;
  readonly lines: readonly Line[];
  /** The first that names a key gets it. `esc` and `q` go back unless one of these says otherwise. */
  readonly keys: readonly (Binding | false | undefined)[];
  /** Given while the user is typing. It sees each key first, and returns true for those that it takes. */
  readonly typing?: (key: Key) => boolean;
}

interface RowsProps {
  readonly lines: readonly Line[];
  readonly width: number;
  readonly left?: number;
  readonly top?: number;
}

/** Ink keeps every text that it has measured for good, so it measures a stand-in and gets the rows only to draw. */
function Rows({ lines, width, left = 0, top = 0 }: RowsProps): ReactNode {
  return (
    <Box position="absolute" marginLeft={left} marginTop={top} width={width}>
      <Transform transform={(_, row) => paint(lines[row], width)}>{lines.map(() => ' ').join('\n')}</Transform>
    </Box>
  );
}

/** Takes the keys while its layer is on top, and returns the hint bar for them. */
function useBindings({ title, keys, typing }: LayerProps): Line {
  const workbench = useWorkbench();
  const own = keys.filter((binding): binding is Binding => Boolean(binding));
  const leaves = workbench.layers.length === 1 ? 'quit' : 'back';
  const back = { keys: 'esc q', hint: leaves, run: (): void => workbench.back() };
  const bindings = bindingFor(own, { name: 'esc' }) ? own : [...own, back];
  useKeys((key) => {
    if (typing?.(key)) return;
    const binding = bindingFor(bindings, key);
    if (binding) return binding.run(key);
    if (key.name === '?' || key.name === 'f1') workbench.openDialog(<Help title={title} bindings={bindings} />);
  });
  return hintBar(
    bindings,
    bindingFor(bindings, { name: 'f1' }) ? '' : typing ? 'F1' : '?',
    workbench.terminal.size.width,
  );
}

/** A whole screen. `lines` fill the room that `useBody` gives. */
export function Screen(props: LayerProps): ReactNode {
  const workbench = useWorkbench();
  const hints = useBindings(props);
  const onTop = useOnTop();
  const { width, height } = useBody();
  const body = Array.from({ length: Math.max(0, height) }, (_, row) =>
    onTop ? props.lines[row] : dim(plainText(props.lines[row])),
  );
  return <Rows width={width} lines={[titleBar(props.title, statusOf(workbench), width), ...body, onTop && hints]} />;
}

const WIDEST_DIALOG = 84;

/** The most room that a dialog has for its lines. */
export function useDialogRoom(): Size {
  const { width, height } = useBody();
  return inside({ width: Math.min(width - 6, WIDEST_DIALOG), height: height - 2 });
}

/** A panel over the screen below it. Show one with `workbench.openDialog`. */
export function Dialog(props: LayerProps & { readonly footer?: Line }): ReactNode {
  const hints = useBindings(props);
  const onTop = useOnTop();
  const body = useBody();
  const room = useDialogRoom();
  const size = { width: room.width + 4, height: Math.min(props.lines.length, room.height) + 2 };
  const lines = panel({ ...size, title: props.title, footer: props.footer, focused: true }, props.lines);
  const top = 1 + Math.max(0, Math.min(3, (body.height - size.height) >> 1));
  return (
    <>
      <Rows lines={lines} width={size.width} left={(body.width - size.width) >> 1} top={top} />
      {onTop && <Rows lines={[hints]} width={body.width} top={body.height + 1} />}
    </>
  );
}

interface NoticeProps {
  readonly title: string;
  readonly text: Line;
  readonly keys?: readonly Binding[];
}

/** A dialog of text that scrolls. */
export function Notice({ title, text, keys }: NoticeProps): ReactNode {
  const workbench = useWorkbench();
  const room = useDialogRoom();
  const lines = wrap(text, room.width);
  const scroll = useScroll(lines.length, room.height);
  const close = { keys: 'esc enter q ? f1', hint: 'close', run: (): void => workbench.back() };
  const shown = lines.slice(scroll.top);
  return <Dialog title={title} footer={scroll.footer} lines={shown} keys={[...(keys ?? [close]), ...scroll.keys]} />;
}

const EVERYWHERE: readonly Omit<Binding, 'run'>[] = [
  { keys: 'ctrl+c', help: 'quit, and pause any running step' },
  { keys: 'ctrl+z', help: 'suspend to the shell' },
];

function Help({ title, bindings }: { readonly title: string; readonly bindings: readonly Binding[] }): ReactNode {
  const { width } = useDialogRoom();
  const explained = [...bindings, ...EVERYWHERE].filter(({ help, hint }) => help ?? hint);
  // Keys that share their words, such as those that move, share a line.
  const rows = [...Map.groupBy(explained, ({ help, hint }) => help ?? hint)].map(([help, same]) => {
    const keys = same.flatMap((binding) => binding.keys.split(' ').map(showKey));
    return [keys.join(' '), help] as const;
  });
  const lines = factLines(rows, width, 'accent');
  return <Notice title={`Keys: ${title || 'Home'}`} text={lines.map((line, row) => [row > 0 && '\n', line])} />;
}
