import { Session } from '../steps/core/session.js';
import { paint } from './draw/text.js';
import { firstFrame } from './home/view.js';
import type { LoadScreen, OwnScreenProps } from './own-screens.js';
import type { Key } from './shell/keys.js';
import { Terminal } from './shell/terminal.js';
import { Workbench } from './shell/workbench.js';

const loadHome: LoadScreen = async () => (await import('./home/home.js')).Home;

/** Opens the workbench at its home, or at one step's own screen. It returns when the user quits. */
export async function openTerminalWorkbench(
  folder: string | undefined,
  load: LoadScreen = loadHome,
  options: OwnScreenProps['options'] = {},
): Promise<void> {
  const session = new Session(folder);
  const terminal = new Terminal();
  try {
    await new Promise((quit, crash) => {
      const workbench = new Workbench(session, terminal, () => quit(undefined));
      show(workbench, load, options).catch(crash);
    });
  } finally {
    terminal.leave();
    session.close();
  }
}

async function show(workbench: Workbench, load: LoadScreen, options: OwnScreenProps['options']): Promise<void> {
  const { terminal } = workbench;
  const typedAhead: Key[] = [];
  let onKey = (key: Key): unknown => typedAhead.push(key);
  terminal.on('key', (key) => onKey(key));
  // Ink and React take longer to load than all else together, so home is drawn once without them.
  if (load === loadHome) terminal.draw(firstFrame(workbench).map((line) => paint(line, terminal.size.width)));

  // React's development build is several times slower, and keeps a record of every frame.
  process.env.NODE_ENV = 'production';
  const [{ createElement }, { mount }, screen] = await Promise.all([import('react'), import('./shell/app.js'), load()]);
  workbench.open(createElement(screen, { options }));
  const { press, crashed } = mount(workbench);
  onKey = press;
  for (const key of typedAhead) press(key);
  await crashed;
}
