import type { Member, Sample } from '../corpus/sample.js';

/** A member, with the samples that it was made from. */
export interface Candidate {
  readonly member: Member;
  /** Its parent, then that one's parent, and so on. */
  readonly ancestors: readonly Sample[];
}

export interface Verdict {
  /** Why to leave the sample out. */
  readonly drop?: string;
  readonly tags?: readonly string[];
}

/** One check. It meets a dataset's members once, in order, and only those that the checks before it have kept. */
export interface Filter {
  readonly name: string;
  judge(candidate: Candidate): Verdict | undefined;
}

export type FindSample = (id: string) => Sample | undefined;
