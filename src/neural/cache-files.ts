import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { digest } from '../base/digest.js';
import { tryLock } from '../base/lock.js';
import { cachePath } from '../base/paths.js';
import type { Work } from '../base/work.js';

const LOCK_RETRY_MS = 200;
const LONGEST_UNUSED_MS = 30 * 24 * 3600 * 1000;

/** Changes whenever the file is written to or replaced. Reading gigabytes at every start would be too slow. */
export function stampOf(path: string): string {
  const { size, mtimeMs, ctimeMs } = statSync(path);
  return digest([size, mtimeMs, ctimeMs]);
}

/** Records that the file, as it is now, is known to be whole. */
export function seal(path: string): void {
  mkdirSync(dirname(sealPath(path)), { recursive: true });
  writeFileSync(sealPath(path), stampOf(path));
}

export function isSealed(path: string): boolean {
  return existsSync(path) && existsSync(sealPath(path)) && readFileSync(sealPath(path), 'utf8') === stampOf(path);
}

function sealPath(path: string): string {
  return cachePath('seals', digest(path));
}

/** Marks a folder as used, and deletes those beside it that have not been for a month: each can hold gigabytes. */
export function keepFresh(folder: string): void {
  const now = new Date();
  try {
    utimesSync(folder, now, now);
    for (const name of readdirSync(dirname(folder))) {
      const other = join(dirname(folder), name);
      if (now.getTime() - statSync(other).mtimeMs > LONGEST_UNUSED_MS) rmSync(other, { recursive: true });
    }
  } catch {
    // The cache is read-only, or another process is tidying it.
  }
}

/** Runs `fill` while no other process fills the same cached path. */
export async function exclusively<Result>(path: string, work: Work, fill: () => Promise<Result>): Promise<Result> {
  const lockPath = cachePath('locks', digest(path));
  mkdirSync(dirname(lockPath), { recursive: true });
  let lock = tryLock(lockPath);
  if (!lock) work.emit({ type: 'note', message: 'Waiting for another process that is preparing the same model.' });
  while (!lock) {
    await setTimeout(LOCK_RETRY_MS, undefined, { signal: work.signal });
    lock = tryLock(lockPath);
  }
  try {
    return await fill();
  } finally {
    lock.release();
  }
}
