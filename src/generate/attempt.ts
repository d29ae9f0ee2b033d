import type { ModelReply, ModelRequest } from '../providers/provider.js';

export const OUTCOMES = [
  'accepted',
  'truncated',
  'refused',
  'soft-refused',
  'filtered',
  'unparseable',
  'duplicate',
  'quarantined',
  'transport-error',
] as const;

export type Outcome = (typeof OUTCOMES)[number];

/** One post to ask for: the `index`th attempt at a cell. */
export interface Slot {
  readonly cell: number;
  readonly index: number;
  /** The accepted post that this one is to contrast with. */
  readonly anchor?: Attempt;
}

/** How one slot ended. */
export interface Attempt {
  readonly cell: number;
  readonly index: number;
  readonly outcome: Outcome;
  readonly text: string;
  /** Shared by the posts of a contrast pair. */
  readonly group?: string;
}

/** A request, with what went into it. */
export interface Composed {
  readonly request: ModelRequest;
  /** What was drawn from the axes. */
  readonly attributes: Readonly<Record<string, string | number | undefined>>;
  readonly exampleIds: readonly string[];
  readonly realAncestors: readonly string[];
}

/** One call to the model, as a run stores it. A reply that lists several posts settles several attempts. */
export interface Call extends Composed {
  readonly reply: ModelReply;
  readonly revision?: string;
  readonly attempts: readonly Attempt[];
}
