import { Writable } from 'node:stream';
import { Box, render } from 'ink';
import { type ReactNode, useSyncExternalStore } from 'react';
import { codeOf, Failure, messageOf } from '../../base/errors.js';
import { styled } from '../draw/text.js';
import { type Standing, StandingContext, WorkbenchContext } from './hooks.js';
import type { Key } from './keys.js';
import { Notice } from './screen.js';
import type { Terminal } from './terminal.js';
import type { Workbench } from './workbench.js';

function App({ workbench }: { readonly workbench: Workbench }): ReactNode {
  useSyncExternalStore(workbench.subscribe, () => workbench.version);
  const { layers, terminal } = workbench;
  const screen = layers.findLastIndex(({ dialog }) => !dialog);
  const standingOf = (depth: number): Standing =>
    depth === layers.length - 1 ? 'top' : depth === screen ? 'under' : 'hidden';
  return (
    <WorkbenchContext value={workbench}>
      <Box {...terminal.size}>
        {layers.map(({ id, view }, depth) => (
          <Box key={id} position="absolute" display={standingOf(depth) === 'hidden' ? 'none' : 'flex'}>
            <StandingContext value={standingOf(depth)}>{view}</StandingContext>
          </Box>
        ))}
      </Box>
    </WorkbenchContext>
  );
}

/** On a real terminal, ink clears the screen and the scrollback for each full-height frame. Here it only hands frames over. */
function frameSink(terminal: Terminal): NodeJS.WriteStream {
  const sink = new Writable({
    decodeStrings: false,
    write(frame: string, _, done) {
      if (frame) terminal.draw(frame.split('\n'));
      done();
    },
  });
  return Object.defineProperty(sink, 'columns', { get: () => terminal.size.width }) as NodeJS.WriteStream;
}

/** Draws the workbench's layers. `press` handles a key and draws the outcome before it returns. */
export function mount(workbench: Workbench): { press(key: Key): void; crashed: Promise<unknown> } {
  const settings = { stdout: frameSink(workbench.terminal), debug: true, patchConsole: false, exitOnCtrlC: false };
  const app = <App workbench={workbench} />;
  const ink = render(app, settings);
  const handle = async (key: Key): Promise<unknown> => {
    if (key.name === 'ctrl+c') return workbench.quit();
    if (key.name === 'ctrl+z') return workbench.terminal.lend(() => process.kill(0, 'SIGTSTP'));
    if (workbench.message) workbench.say('');
    return workbench.onKey?.(key);
  };
  return {
    crashed: ink.waitUntilExit(),
    press(key): void {
      handle(key).catch((error: unknown) => {
        if (!(error instanceof Failure || codeOf(error))) throw error;
        workbench.openDialog(<Notice title="That did not work" text={styled('bad', messageOf(error))} />);
      });
      // The next key may already be waiting, and must meet the screen that this one leaves.
      ink.rerender(app);
    },
  };
}
