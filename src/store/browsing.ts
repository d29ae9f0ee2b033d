import type { Member } from '../corpus/sample.js';
import { type MemberRow, parseMember, SELECT_MEMBERS } from './dataset.js';
import type { Workspace } from './workspace.js';

const BROWSING_CACHE_KILOBYTES = 2048;

/** Differs from before once another connection has written. */
export function changeCount({ database }: Workspace): number {
  return database.pragma('data_version', { simple: true }) as number;
}

/** Reads a dataset's members by their positions, which run from 0 and include the dropped ones. */
export class MemberReader {
  readonly #range;
  readonly #sample;

  constructor(
    { database }: Workspace,
    private readonly item: number,
  ) {
    // A search reads each page once, so a larger cache would only hold memory.
    database.pragma(`cache_size = -${BROWSING_CACHE_KILOBYTES}`);
    this.#range = database
      .prepare<[number, number, number], MemberRow>(
        `${SELECT_MEMBERS} WHERE item = ? AND position >= ? AND position < ? ORDER BY position`,
      )
      .raw();
    this.#sample = database.prepare<[string], MemberRow>(`${SELECT_MEMBERS} WHERE id = ? LIMIT 1`).raw();
  }

  read(position: number, count: number): Member[] {
    return this.#range.all(this.item, position, position + count).map(parseMember);
  }

  /** A sample as any dataset holds it: a parent need not be in the same one as its child. */
  findAnywhere(id: string): Member | undefined {
    const row = this.#sample.get(id);
    return row && parseMember(row);
  }
}
