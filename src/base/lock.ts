import Sqlite from 'better-sqlite3';
import { codeOf } from './errors.js';

export interface Lock {
  release(): void;
}

/** Takes a file lock that the system frees when its process dies. Returns nothing if it is held. */
export function tryLock(path: string, waitMs = 0): Lock | undefined {
  // Node has no file locks, and SQLite's are portable.
  const holder = new Sqlite(path, { timeout: waitMs });
  try {
    holder.pragma('journal_mode = MEMORY');
    holder.exec('BEGIN EXCLUSIVE');
    return { release: () => holder.close() };
  } catch (error) {
    holder.close();
    if (codeOf(error) === 'SQLITE_BUSY') return undefined;
    throw error;
  }
}
