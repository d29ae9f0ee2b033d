import { statSync } from 'node:fs';
import { formatCount } from '../../base/display.js';
import { Failure } from '../../base/errors.js';

export const LONGEST_POST = 2_000_000;
export const LONGEST_ROW = 16_000_000;
export const DEEPEST_PROVENANCE = 32;
/** These formats are read whole. The others stream, and may be of any size. */
export const LARGEST_MEGABYTES = { JSON: 300, Excel: 100 };
export const LARGEST_UNPACKED_MEGABYTES = 1000;

export function checkSize(path: string, format: keyof typeof LARGEST_MEGABYTES): void {
  const limit = LARGEST_MEGABYTES[format];
  if (path === '-' || statSync(path).size <= limit * 1e6) return;
  throw new Failure(`${path} is over the limit of ${limit} MB for ${format}. Save it as CSV or JSON Lines.`);
}

export function rowTooLong(path: string, row: number): Failure {
  return new Failure(
    `Row ${row} of ${path} runs past the limit of ${formatCount(LONGEST_ROW)} characters. Look there for a quotation mark that is never closed, or a missing line break.`,
  );
}
