import { Tally } from '../../base/collections.js';
import { formatCount } from '../../base/display.js';

const MOST_ROWS_LISTED = 1000;
const MOST_ROWS_SHOWN = 10;

export interface SkippedRows {
  readonly file: string;
  readonly reason: string;
  readonly count: number;
  /** The first thousand. */
  readonly rows: readonly number[];
}

/** The rows of one file that an import leaves out, by reason. */
export class Skipped {
  readonly #counts = new Tally();
  readonly #rows = new Map<string, number[]>();

  constructor(private readonly file: string) {}

  add(reason: string, row: number): void {
    this.#counts.add(reason);
    const rows = this.#rows.get(reason) ?? [];
    if (rows.length < MOST_ROWS_LISTED) rows.push(row);
    this.#rows.set(reason, rows);
  }

  list(): SkippedRows[] {
    return [...this.#counts].map(([reason, count]) => ({
      file: this.file,
      reason,
      count,
      rows: this.#rows.get(reason)!,
    }));
  }
}

export function describeSkipped({ file, reason, count, rows }: SkippedRows): string {
  const listed = rows.slice(0, MOST_ROWS_SHOWN).join(', ') + (count > MOST_ROWS_SHOWN ? ', …' : '');
  return `Skipped ${formatCount(count)} ${count === 1 ? 'row' : 'rows'} of ${file} (${reason}): ${listed}`;
}
