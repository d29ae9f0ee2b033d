import { existsSync, readdirSync, statSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { UsageError } from '../../base/errors.js';

/** Fills a new or empty folder, which appears whole or not at all, and is private to its owner. */
export async function writeFolderAtomically(path: string, fill: (draft: string) => Promise<void>): Promise<void> {
  const isFree = !existsSync(path) || (statSync(path).isDirectory() && readdirSync(path).length === 0);
  if (!isFree) throw new UsageError(`${path} is in use. Name a new or empty folder.`);
  await mkdir(dirname(resolve(path)), { recursive: true });
  const draft = await mkdtemp(`${resolve(path)}.partial-`);
  try {
    await fill(draft);
    await rename(draft, path);
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}
