import { messageOf } from '../../base/errors.js';
import { packagePath } from '../../base/paths.js';
import { ProgressClock } from '../../base/progress-clock.js';
import { unwatched, type WorkEvent } from '../../base/work.js';
import { Host } from '../../neural/host.js';
import type { Point } from '../draw/chart.js';
import { type Line, wrap } from '../draw/text.js';
import type * as Service from './service.js';
import type { Report, StepCall } from './service.js';

export type Grid = Extract<WorkEvent, { type: 'grid' }>;

const MOST_POINTS = 1000;

export function startService(): Host<typeof Service> {
  return new Host(packagePath('dist/tui/shell/service.js'));
}

/** A step running in a process of its own, and all that it has reported. */
export class Task {
  state: Report['state'] | 'pausing' = 'running';
  latest?: { readonly share?: number; readonly line: string };
  readonly curves: Record<string, Point[]> = Object.create(null);
  grid?: Grid;
  /** True when a curve has moved since the grid last did. */
  drawsCurves = false;
  /** Notes and printed results, a line each. */
  readonly log: { text: string; note: boolean }[] = [];
  result?: unknown;
  problem?: string;
  /** True once the user has been shown how it ended. */
  seen = false;
  readonly ended: Promise<void>;
  readonly #host = startService();
  readonly #clock = new ProgressClock();
  readonly #startedAt = performance.now();
  #endedAt?: number;
  #wrapped = { width: 0, count: 0, lines: [] as { line: Line; note: boolean }[] };

  constructor(
    readonly call: StepCall,
    /** The names that it will publish. */
    readonly outputs: readonly string[],
    folder: string,
  ) {
    this.ended = this.#run(folder);
  }

  get title(): string {
    return [this.call.step, ...this.outputs.slice(0, 1)].join(' ');
  }

  get active(): boolean {
    return this.#endedAt === undefined;
  }

  get seconds(): number {
    return ((this.#endedAt ?? performance.now()) - this.#startedAt) / 1000;
  }

  /** Each line is wrapped only once for a width, since the log is drawn many times a second. */
  wrappedLog(width: number): readonly { line: Line; note: boolean }[] {
    if (width !== this.#wrapped.width) this.#wrapped = { width, count: 0, lines: [] };
    for (const { text, note } of this.log.slice(this.#wrapped.count)) {
      for (const line of wrap(text, width)) this.#wrapped.lines.push({ line, note });
    }
    this.#wrapped.count = this.log.length;
    return this.#wrapped.lines;
  }

  /** Stops the step, and keeps what it has stored. Asked twice, it does not wait for the step to agree. */
  pause(): Promise<void> {
    if (this.state === 'pausing') this.#host.close();
    if (this.state === 'running') {
      this.state = 'pausing';
      // If this fails the process has gone, and `#run` says so.
      this.#host.call('pause', undefined, unwatched).catch(() => {});
    }
    return this.ended;
  }

  async #run(folder: string): Promise<void> {
    const work = { signal: unwatched.signal, emit: (event: WorkEvent): void => this.#observe(event) };
    let ending: Report = { state: 'failed' };
    try {
      for await (const report of this.#host.stream('runStepInBackground', { ...this.call, folder }, work)) {
        if (report.state !== 'running') ending = report;
        else if (report.text) this.#write(report.text, false);
      }
    } catch (error) {
      ending = this.state === 'pausing' ? { state: 'paused' } : { state: 'failed', problem: messageOf(error) };
    }
    this.#host.close();
    // With the new state, so that the keys for a finished step work as soon as its result shows.
    if (ending.text) this.#write(ending.text, false);
    this.state = ending.state;
    this.result = ending.result;
    this.problem = ending.problem;
    this.#endedAt = performance.now();
  }

  #write(text: string, note: boolean): void {
    for (const line of text.split('\n')) this.log.push({ text: line.replaceAll('\t', '  '), note });
  }

  #observe(event: WorkEvent): void {
    if (event.type === 'grid' || event.type === 'point') this.drawsCurves = event.type === 'point';
    if (event.type === 'note') this.#write(event.message, true);
    else if (event.type === 'grid') this.grid = event;
    else if (event.type === 'point') {
      const points = [...(this.curves[event.curve] ?? []), { x: event.x, y: event.y }];
      this.curves[event.curve] = points.length > MOST_POINTS ? points.filter((_, index) => index % 2 === 0) : points;
    } else {
      this.#clock.observe(event);
      const share = event.total ? event.done / event.total : undefined;
      this.latest = { share, line: this.#clock.describe(event) };
    }
  }
}
