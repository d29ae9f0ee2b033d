import { formatCount, formatDuration } from './display.js';
import type { WorkEvent } from './work.js';

type Progress = Extract<WorkEvent, { type: 'progress' }>;

/** Works out rates and time left from progress events. */
export class ProgressClock {
  readonly #tasks = new Map<string, { startedAt: number; doneAtStart: number; done: number }>();

  observe({ task, done }: Progress): void {
    const known = this.#tasks.get(task);
    if (known && done >= known.done) known.done = done;
    else this.#tasks.set(task, { startedAt: performance.now(), doneAtStart: done, done });
  }

  /** One line about an event that has been observed. */
  describe({ task, done, total, unit, detail }: Progress): string {
    const { startedAt, doneAtStart } = this.#tasks.get(task)!;
    const seconds = (performance.now() - startedAt) / 1000;
    const rate = seconds >= 1 ? (done - doneAtStart) / seconds : 0;
    const parts = [
      [formatCount(done), total && `of ${formatCount(total)}`, unit].filter(Boolean).join(' '),
      rate > 0 && `${rate < 10 ? rate.toPrecision(2) : formatCount(rate)}/s`,
      rate > 0 && total && total > done && `${formatDuration((total - done) / rate)} left`,
      detail,
    ];
    return `${task}: ${parts.filter(Boolean).join(', ')}`;
  }
}
