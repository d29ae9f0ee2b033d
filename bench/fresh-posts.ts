import { existsSync } from 'node:fs';
import { packagePath } from '#dist/base/paths.js';

/** The demo suite leaves the built-in model's posts here, so that the worth suite need not write them again. */
export const FRESH_POSTS = packagePath('.cache', 'fresh-posts.jsonl');

export function freshPosts(): string {
  if (!existsSync(FRESH_POSTS)) throw new Error('Run the demo suite first: it writes the fresh posts.');
  return FRESH_POSTS;
}
