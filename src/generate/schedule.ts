import { sum, Tally } from '../base/collections.js';
import type { Attempt, Slot } from './attempt.js';
import type { Cell } from './quotas.js';

export interface CellReport {
  readonly topic: string | null;
  readonly label: string;
  readonly quota: number;
  readonly accepted: number;
  readonly outcomes: Readonly<Record<string, number>>;
}

interface CellState {
  readonly cell: Cell;
  readonly outcomes: Tally;
  readonly usedIndexes: Set<number>;
  /** With contrast pairs: the cell whose posts this one answers, and those still without an answer. */
  readonly anchors?: { readonly cell: number; waiting: Attempt[] };
  nextIndex: number;
  accepted: number;
  inFlight: number;
  attemptsLeft: number;
}

/** Decides what to ask for next, so that every cell reaches its quota and none is asked for more than it lacks. */
export class Schedule {
  readonly outcomes = new Tally();
  readonly #states: CellState[];

  /** With `anchorLabel`, each post of another label is paired with a post of that label on the same topic. */
  constructor(cells: readonly Cell[], attemptsPerPost: number, anchorLabel?: string) {
    this.#states = cells.map((cell) => {
      const anchor = cells.findIndex(({ topic, label }) => topic === cell.topic && label === anchorLabel);
      return {
        cell,
        outcomes: new Tally(),
        usedIndexes: new Set(),
        anchors: anchor >= 0 && cell.label !== anchorLabel ? { cell: anchor, waiting: [] } : undefined,
        nextIndex: 0,
        accepted: 0,
        inFlight: 0,
        attemptsLeft: cell.quota * attemptsPerPost,
      };
    });
  }

  get accepted(): number {
    return this.outcomes.get('accepted') ?? 0;
  }

  get wanted(): number {
    return sum(this.#states.map(({ cell }) => cell.quota));
  }

  /** Counts an attempt of an earlier process. A transport error then is not held against the cell now. */
  restore(attempt: Attempt): void {
    const state = this.#states[attempt.cell]!;
    state.usedIndexes.add(attempt.index);
    if (attempt.outcome !== 'transport-error') state.attemptsLeft--;
    if (attempt.outcome === 'accepted' && state.anchors) {
      state.anchors.waiting = state.anchors.waiting.filter(({ group }) => group !== attempt.group);
    }
    this.#count(attempt);
  }

  /** A slot in the cell that is least far along, or nothing if no cell can take one now. */
  take(): Slot | undefined {
    let chosen: number | undefined;
    let least = Infinity;
    this.#states.forEach((state, cell) => {
      const along = state.usedIndexes.size / state.cell.quota;
      if (along < least && this.#isOpen(state)) [chosen, least] = [cell, along];
    });
    if (chosen === undefined) return undefined;
    const state = this.#states[chosen]!;
    while (state.usedIndexes.has(state.nextIndex)) state.nextIndex++;
    state.usedIndexes.add(state.nextIndex);
    state.inFlight++;
    state.attemptsLeft--;
    return { cell: chosen, index: state.nextIndex, anchor: state.anchors?.waiting.shift() };
  }

  settle({ anchor }: Slot, attempt: Attempt): void {
    const state = this.#states[attempt.cell]!;
    state.inFlight--;
    if (anchor && attempt.outcome !== 'accepted') state.anchors!.waiting.push(anchor);
    this.#count(attempt);
  }

  report(): CellReport[] {
    return this.#states.map(({ cell: { topic, label, quota }, accepted, outcomes }) => ({
      topic: topic?.id ?? null,
      label,
      quota,
      accepted,
      outcomes: outcomes.toJSON(),
    }));
  }

  #count(attempt: Attempt): void {
    const state = this.#states[attempt.cell]!;
    state.outcomes.add(attempt.outcome);
    this.outcomes.add(attempt.outcome);
    if (attempt.outcome !== 'accepted') return;
    state.accepted++;
    for (const { anchors } of this.#states) if (anchors?.cell === attempt.cell) anchors.waiting.push(attempt);
  }

  #hasRoom({ cell, accepted, inFlight, attemptsLeft }: CellState): boolean {
    return accepted + inFlight < cell.quota && attemptsLeft > 0;
  }

  /** A cell waits for a post to contrast with as long as one may still come. */
  #isOpen(state: CellState): boolean {
    if (!this.#hasRoom(state)) return false;
    if (!state.anchors || state.anchors.waiting.length > 0) return true;
    const source = this.#states[state.anchors.cell]!;
    return source.inFlight === 0 && !this.#hasRoom(source);
  }
}
