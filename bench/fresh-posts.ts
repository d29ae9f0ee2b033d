import { packagePath } from '#dist/base/paths.js';

/** The demo suite leaves the built-in model's posts here, so that the worth suite need not write them again. */
export const FRESH_POSTS = packagePath('.cache', 'fresh-posts.jsonl');
