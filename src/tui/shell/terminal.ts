import { EventEmitter } from 'node:events';
import { constants } from 'node:os';
import { emitKeypressEvents, type Interface, type Key as ReadlineKey } from 'node:readline';
import type { Size } from '../draw/layout.js';
import { type Key, keyOf } from './keys.js';

// The alternate screen keeps posts out of the scrollback. Also: no cursor, no wrapping, and marked pastes.
const ENTER = '\x1b[?1049h\x1b[2J\x1b[?25l\x1b[?7l\x1b[?2004h';
const LEAVE = '\x1b[0m\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l';
const BEGIN_FRAME = '\x1b[?2026h';
const END_FRAME = '\x1b[?2026l';
/** How long a lone Escape waits for the rest of a sequence. */
const ESCAPE_WAIT_MS = 20;

/** Owns the terminal from `new` until `leave`, and gives it back however the process ends. */
export class Terminal extends EventEmitter<{ key: [Key]; resize: [] }> {
  #shown: string[] = [];
  #held = false;
  #lent = false;
  #pasted: string | undefined;

  constructor() {
    super();
    emitKeypressEvents(process.stdin, { escapeCodeTimeout: ESCAPE_WAIT_MS } as unknown as Interface);
    process.stdin.on('keypress', (_, key: ReadlineKey) => this.#read(key));
    process.stdout.on('resize', () => this.#redraw());
    process.on('exit', () => this.leave());
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const) {
      process.on(signal, () => {
        // While an editor has the terminal, Ctrl-C is meant for it.
        if (!(this.#lent && signal === 'SIGINT')) process.exit(128 + constants.signals[signal]);
      });
    }
    this.#enter();
  }

  get size(): Size {
    return { width: process.stdout.columns || 80, height: process.stdout.rows || 24 };
  }

  /** Writes only the rows that changed. */
  draw(rows: readonly string[]): void {
    if (!this.#held) return;
    const changes = rows
      .slice(0, this.size.height)
      .map((row, index) => (row === this.#shown[index] ? '' : `\x1b[${index + 1}H\x1b[2K${row}`))
      .join('');
    this.#shown = [...rows];
    if (changes) process.stdout.write(BEGIN_FRAME + changes + END_FRAME);
  }

  /** Lets another program, or the shell, have the terminal for a while. */
  async lend<Result>(use: () => Promise<Result> | Result): Promise<Result> {
    this.leave();
    this.#lent = true;
    try {
      return await use();
    } finally {
      this.#lent = false;
      this.#enter();
      this.#redraw();
    }
  }

  leave(): void {
    if (!this.#held) return;
    this.#held = false;
    process.stdout.write(LEAVE);
    process.stdin.setRawMode(false).pause();
  }

  #enter(): void {
    this.#held = true;
    process.stdin.setRawMode(true).resume();
    process.stdout.write(ENTER);
  }

  #redraw(): void {
    this.#shown = [];
    this.emit('resize');
  }

  #read(key: ReadlineKey): void {
    if (key.name === 'paste-start') this.#pasted = '';
    else if (this.#pasted === undefined) this.emit('key', keyOf(key));
    else if (key.name !== 'paste-end') this.#pasted += key.sequence;
    else {
      this.emit('key', { name: 'paste', text: this.#pasted });
      this.#pasted = undefined;
    }
  }
}
