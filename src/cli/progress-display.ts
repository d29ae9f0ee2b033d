import { printable } from '../base/display.js';
import { ProgressClock } from '../base/progress-clock.js';
import type { WorkEvent } from '../base/work.js';

const TERMINAL_REDRAW_MS = 100;
const LOG_LINE_MS = 5000;

/** Shows a step's events: one live line on a terminal, and a line now and then in a log. */
export class ProgressDisplay {
  readonly #clock = new ProgressClock();
  #drawnAt = performance.now();
  #live = false;

  constructor(private readonly stream: NodeJS.WriteStream) {}

  show(event: WorkEvent): void {
    if (event.type === 'note') this.say(event.message);
    if (event.type !== 'progress') return;
    this.#clock.observe(event);
    const { isTTY, columns } = this.stream;
    if (performance.now() - this.#drawnAt < (isTTY ? TERMINAL_REDRAW_MS : LOG_LINE_MS)) return;
    this.#drawnAt = performance.now();
    const line = printable(this.#clock.describe(event));
    this.clear();
    this.stream.write(isTTY ? line.slice(0, (columns || 80) - 1) : `${line}\n`);
    this.#live = isTTY;
  }

  say(message: string): void {
    this.clear();
    this.stream.write(`${printable(message)}\n`);
  }

  clear(): void {
    if (this.#live) this.stream.write('\r\x1b[K');
    this.#live = false;
  }
}
