import type { Work } from '../base/work.js';
import type { Span } from '../text/span.js';
import type { Edit } from './edits.js';

/** A parent, with what the scheme's packs found in it. */
export interface Source {
  /** Seeds every choice, so that a parent gets the same children in any dataset. */
  readonly id: string;
  readonly text: string;
  /** Null when it has no label. */
  readonly atRisk: boolean | null;
  /** What the patterns matched, or the keywords if the scheme has no patterns. */
  readonly matches: readonly Span[];
  /** Every risk phrase: the matches, and keywords whether or not they are meant. In order of their start. */
  readonly mentions: readonly Span[];
}

/** One proposed child: edits of its parent, in order and apart. */
export type Draft = readonly Edit[];

export interface Augmenter {
  /** Goes into each child's provenance, with `model` if there is one. */
  readonly name: string;
  readonly model?: string;
  /** True if a model chooses the words, so that the meaning may drift. */
  readonly mayDrift: boolean;
  /** Up to `copies` drafts for each source, all different, and none if it cannot be changed. */
  propose(sources: readonly Source[], copies: number, work: Work): Promise<Draft[][]>;
}
