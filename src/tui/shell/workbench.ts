import { setTimeout as sleep } from 'node:timers/promises';
import type { ReactNode } from 'react';
import { Failure } from '../../base/errors.js';
import { unwatched, type Work } from '../../base/work.js';
import { stepsByName } from '../../steps/catalogue.js';
import { parseOptions } from '../../steps/core/fields.js';
import type { Session } from '../../steps/core/session.js';
import { changeCount, type Entry, overviewOf } from '../../steps/queries/overview.js';
import type { Key } from './keys.js';
import type { Report, StepCall } from './service.js';
import { startService, Task } from './task.js';
import type { Terminal } from './terminal.js';

export interface Layer {
  readonly id: number;
  readonly view: ReactNode;
  /** A dialog lies over the layer below it, and any other layer hides it. */
  readonly dialog: boolean;
}

const TICK_MS = 125;
const TICKS_A_LOOK = 8;
const WAIT_FOR_PAUSE_MS = 2000;

/** What every screen shares: the workspace's contents, the running steps, and the stack of screens. */
export class Workbench {
  entries: readonly Entry[] = [];
  tasks: readonly Task[] = [];
  layers: readonly Layer[] = [];
  /** Stands in the title bar until the next key. */
  message?: string;
  /** Set by the top layer. */
  onKey?: (key: Key) => unknown;
  /** Answers questions that are too slow for the process that draws. */
  readonly helper = startService();
  version = 0;
  ticks = 0;
  readonly #listeners = new Set<() => void>();
  #layersMade = 0;
  #changesSeen = 0;

  constructor(
    readonly session: Session,
    readonly terminal: Terminal,
    readonly onQuit: () => void,
  ) {
    this.refresh();
    terminal.on('resize', () => this.changed());
    setInterval(() => this.#tick(), TICK_MS).unref();
  }

  get folder(): string {
    return this.session.workspace.folder;
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  changed(): void {
    this.version++;
    for (const listener of this.#listeners) listener();
  }

  refresh(): void {
    this.#changesSeen = changeCount(this.session.workspace);
    this.entries = overviewOf(this.session.workspace);
    this.changed();
  }

  find(name: unknown): Entry | undefined {
    return this.entries.find((entry) => entry.name === name);
  }

  open(view: ReactNode, dialog = false): void {
    this.layers = [...this.layers, { id: this.#layersMade++, view, dialog }];
    this.changed();
  }

  openDialog(view: ReactNode): void {
    this.open(view, true);
  }

  replace(view: ReactNode): void {
    this.layers = this.layers.slice(0, -1);
    this.open(view);
  }

  /** Closes the top layer. With the last, the program ends. */
  back(): void {
    if (this.layers.length === 1) void this.quit();
    else this.close(this.layers.at(-1)!);
  }

  close(layer: Layer): void {
    this.layers = this.layers.filter((other) => other !== layer);
    this.changed();
  }

  say(message: string): void {
    this.message = message;
    this.changed();
  }

  /** Starts a step in the background. Wrong options throw at once. */
  start(call: StepCall): Task {
    const step = stepsByName.get(call.step)!;
    const options = parseOptions(step, call.options);
    const task = new Task(call, step.outputs?.(options) ?? [], this.folder);
    this.tasks = [...this.tasks.filter((other) => other.active || other.title !== task.title), task];
    void task.ended.then(() => this.refresh());
    this.changed();
    return task;
  }

  forget(task: Task): void {
    this.tasks = this.tasks.filter((other) => other !== task);
    this.changed();
  }

  /** Runs a short step out of sight, and throws if it does not finish. */
  async ask(call: StepCall, work: Work = unwatched): Promise<Report> {
    let report: Report = { state: 'failed' };
    for await (report of this.helper.stream('runStep', { ...call, folder: this.folder }, work));
    if (report.problem) throw new Failure(report.problem);
    return report;
  }

  async quit(): Promise<void> {
    await Promise.race([Promise.all(this.tasks.map((task) => task.pause())), sleep(WAIT_FOR_PAUSE_MS)]);
    this.onQuit();
  }

  #tick(): void {
    // Other commands may change the workspace, and one that dies changes nothing in it.
    const stale = (): boolean =>
      changeCount(this.session.workspace) !== this.#changesSeen ||
      this.entries.some(({ state }) => state === 'running');
    if (++this.ticks % TICKS_A_LOOK === 0 && stale()) this.refresh();
    else if (this.tasks.some(({ active }) => active)) this.changed();
  }
}
