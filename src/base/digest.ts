import { createHash, hash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';

/** A 96-bit hash of a JSON value, in hex. The order of an object's keys counts. */
export function digest(value: unknown): string {
  return hash('sha256', JSON.stringify(value)).slice(0, 24);
}

export async function sha256OfFile(path: string): Promise<string> {
  const sha256 = createHash('sha256');
  await pipeline(createReadStream(path), sha256);
  return sha256.digest('hex');
}

/** A hash of what a file or a folder holds. */
export async function contentDigest(path: string): Promise<string> {
  if (!(await stat(path)).isDirectory()) return sha256OfFile(path);
  const entries: string[] = [];
  for (const name of (await readdir(path)).sort()) {
    if (!name.startsWith('.')) entries.push(name, await contentDigest(join(path, name)));
  }
  return digest(entries);
}
