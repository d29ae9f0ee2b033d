import { randomUUID } from 'node:crypto';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { codeOf, Failure } from '../../base/errors.js';

const UNWRITABLE = ['EACCES', 'EPERM', 'EROFS', 'EISDIR', 'ENOTDIR', 'EEXIST', 'ENOENT', 'ENAMETOOLONG'];

/** The file appears whole or not at all. */
export async function writeAtomically(
  path: string,
  content: string | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>,
  { ownerOnly = false } = {},
): Promise<void> {
  const draft = join(dirname(path), `.${basename(path)}.${randomUUID().slice(0, 8)}.partial`);
  try {
    await mkdir(dirname(path), { recursive: true });
    try {
      await writeFile(draft, content, { mode: ownerOnly ? 0o600 : 0o666, flush: true });
      await rename(draft, path);
    } finally {
      await rm(draft, { force: true });
    }
  } catch (error) {
    if (!UNWRITABLE.includes(codeOf(error) ?? '')) throw error;
    throw new Failure(`Cannot write ${path} (${codeOf(error)}). Name a file in a folder that you may write to.`);
  }
}

/** Put first in a CSV file, so that Excel reads it as UTF-8. */
export const BYTE_ORDER_MARK = '\ufeff';

/** What a spreadsheet would run as a formula, and what only looks guarded, so that unguarding is exact. */
const NEEDS_GUARD = /^'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;

/** Undoes what `csvLine` does to keep a cell from being a formula. */
export function unguardCell(cell: string): string {
  return cell.startsWith("'") && NEEDS_GUARD.test(cell) ? cell.slice(1) : cell;
}

/** A line of CSV, with its ending, that no spreadsheet takes for a formula. */
export function csvLine(cells: readonly (string | number | null)[]): string {
  const written = cells.map((cell) => {
    if (typeof cell !== 'string') return cell ?? '';
    const guarded = NEEDS_GUARD.test(cell) ? `'${cell}` : cell;
    return /[",;\t\r\n]|^['\s]|\s$/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
  });
  return `${written.join(',')}\r\n`;
}
