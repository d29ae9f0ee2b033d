import { LONGEST_ROW, rowTooLong } from './limits.js';
import type { Chunks } from './table.js';

export interface Line {
  readonly number: number;
  readonly text: string;
}

/** Lines in batches, as soon as they arrive. A line ends as on Unix, Windows or an old Mac. */
export async function* linesOf(path: string, chunks: Chunks): AsyncGenerator<Line[]> {
  let pending = '';
  let number = 0;
  let afterReturn = false;
  for await (const chunk of chunks()) {
    if (chunk === '') continue;
    const fresh: string = afterReturn && chunk.startsWith('\n') ? chunk.slice(1) : chunk;
    afterReturn = fresh.endsWith('\r');
    const lines = fresh.includes('\r') ? fresh.split(/\r\n?|\n/) : fresh.split('\n');
    lines[0] = pending + lines[0];
    if (lines[0].length > LONGEST_ROW) throw rowTooLong(path, number + 1);
    pending = lines.pop()!;
    yield lines.map((text) => ({ number: ++number, text }));
  }
  if (pending !== '') yield [{ number: number + 1, text: pending }];
}
