import { EventEmitter } from 'node:events';
import xterm from '@xterm/headless';
import { type IPty, spawn } from 'node-pty';
import { packagePath } from '#dist/base/paths.js';

export const KEYS = {
  enter: '\r',
  escape: '\x1b',
  tab: '\t',
  backspace: '\x7f',
  up: '\x1b[A',
  down: '\x1b[B',
  right: '\x1b[C',
  left: '\x1b[D',
  end: '\x1b[F',
  pageDown: '\x1b[6~',
  control: (letter: string): string => String.fromCharCode(letter.charCodeAt(0) - 96),
  paste: (text: string): string => `\x1b[200~${text}\x1b[201~`,
} as const;

export interface TerminalSettings {
  readonly words?: readonly string[];
  readonly columns?: number;
  readonly rows?: number;
  readonly cwd?: string;
  readonly patienceMs?: number;
  readonly env?: Readonly<Record<string, string>>;
}

const END_OF_FRAME = '\x1b[?2026l';

/** The built command in a real pseudo-terminal, with an emulator that shows what a user would see. */
export class PseudoTerminal {
  readonly emulator: xterm.Terminal;
  readonly process: IPty;
  /** The exit status, once all the output has been drawn. */
  readonly exited: Promise<number>;
  /** Every byte that the command has written. */
  output = '';
  readonly #drawn = new EventEmitter<{ drawn: [arrivedAt: number] }>();
  readonly #patienceMs: number;
  #midFrame = false;

  constructor(
    workspace: string,
    { words = [], columns = 80, rows = 24, cwd, env, patienceMs = 60_000 }: TerminalSettings = {},
  ) {
    this.#patienceMs = patienceMs;
    this.emulator = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true });
    const { NO_COLOR: _, ...inherited } = process.env;
    this.process = spawn(process.execPath, [packagePath('dist/cli/main.js'), '--workspace', workspace, ...words], {
      name: 'xterm-256color',
      cols: columns,
      rows,
      cwd,
      env: { ...inherited, ...env },
    });
    this.process.onData((data) => {
      const arrivedAt = performance.now();
      this.output += data;
      this.emulator.write(data, () => {
        this.#midFrame = this.emulator.buffer.active.type === 'alternate' && !data.endsWith(END_OF_FRAME);
        if (!this.#midFrame) this.#drawn.emit('drawn', arrivedAt);
      });
    });
    this.exited = new Promise((resolve) => {
      this.process.onExit(({ exitCode }) => this.emulator.write('', () => resolve(exitCode)));
    });
  }

  get lines(): string[] {
    const buffer = this.emulator.buffer.active;
    return Array.from({ length: this.emulator.rows }, (_, row) =>
      buffer.getLine(buffer.baseY + row)!.translateToString(true),
    );
  }

  get screen(): string {
    return this.lines.join('\n');
  }

  /** Waits for a whole frame that shows something, and says when its last bytes arrived. */
  sees(wanted: string | RegExp | ((screen: string) => boolean)): Promise<number> {
    const shows = (): boolean =>
      typeof wanted === 'function'
        ? wanted(this.screen)
        : typeof wanted === 'string'
          ? this.screen.includes(wanted)
          : wanted.test(this.screen);
    if (!this.#midFrame && shows()) return Promise.resolve(performance.now());
    return new Promise((resolve, reject) => {
      const look = (arrivedAt: number): void => {
        if (!shows()) return;
        clearTimeout(timer);
        this.#drawn.off('drawn', look);
        resolve(arrivedAt);
      };
      const timer = setTimeout(
        () => reject(new Error(`Never saw ${wanted}. The screen:\n${this.screen}`)),
        this.#patienceMs,
      );
      this.#drawn.on('drawn', look);
    });
  }

  /** Types, and waits to see the outcome. Returns the milliseconds between the two. */
  async press(keys: string, outcome: Parameters<PseudoTerminal['sees']>[0]): Promise<number> {
    const pressedAt = performance.now();
    this.process.write(keys);
    return (await this.sees(outcome)) - pressedAt;
  }

  resize(columns: number, rows: number): void {
    this.emulator.resize(columns, rows);
    this.process.resize(columns, rows);
  }

  async close(): Promise<void> {
    this.process.kill('SIGTERM');
    await this.exited;
  }
}
