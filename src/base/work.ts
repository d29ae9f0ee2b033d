import { setImmediate } from 'node:timers/promises';

export interface GridCell {
  readonly topic: string | null;
  readonly label: string;
  readonly accepted: number;
  readonly quota: number;
}

/** What long work tells its watcher. No event holds the text of a post. */
export type WorkEvent =
  | {
      readonly type: 'progress';
      readonly task: string;
      readonly done: number;
      readonly total?: number;
      readonly unit?: string;
      readonly detail?: string;
    }
  | { readonly type: 'note'; readonly message: string }
  | { readonly type: 'point'; readonly curve: string; readonly x: number; readonly y: number }
  | {
      readonly type: 'grid';
      readonly cells: readonly GridCell[];
      readonly outcomes: Readonly<Record<string, number>>;
      /** US dollars spent so far, or null when the price is unknown. */
      readonly cost: number | null;
    };

/** Every long function takes one of these, so that it can be watched and stopped. */
export interface Work {
  readonly signal: AbortSignal;
  emit(event: WorkEvent): void;
}

export const unwatched: Work = { signal: new AbortController().signal, emit: () => {} };

const LONGEST_BUSY_MS = 30;
let lastBreath = 0;

/** Call in a busy loop: lets Ctrl-C through now and then, and throws once the work is cancelled. */
export async function breathe({ signal }: Work): Promise<void> {
  if (performance.now() - lastBreath > LONGEST_BUSY_MS) {
    await setImmediate();
    lastBreath = performance.now();
  }
  signal.throwIfAborted();
}
