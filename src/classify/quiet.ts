import type { Work } from '../base/work.js';

const COUNTS_OF_POSTS = new Set<string | undefined>(['posts', 'texts']);

/** For a classifier that is called batch by batch: its count of each batch would hide the caller's count of all. */
export function withoutProgress({ signal, emit }: Work): Work {
  return {
    signal,
    emit: (event) => (event.type === 'progress' && COUNTS_OF_POSTS.has(event.unit) ? undefined : emit(event)),
  };
}
