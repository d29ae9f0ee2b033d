import { homedir } from 'node:os';
import { join } from 'node:path';

/** A path inside the installed package, such as `packagePath('topics', 'factors.yaml')`. */
export function packagePath(...parts: readonly string[]): string {
  return join(import.meta.dirname, '..', '..', ...parts);
}

/** A path in the per-user cache, which holds only what can be made again and never any post. */
export function cachePath(...parts: readonly string[]): string {
  const { UNDERSTUDY_CACHE, XDG_CACHE_HOME } = process.env;
  return join(UNDERSTUDY_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'understudy'), ...parts);
}
