import type { Work } from '../base/work.js';

/** For a classifier that is called batch by batch: its count of each batch would hide the caller's count of all. */
export function withoutProgress({ signal, emit }: Work): Work {
  return { signal, emit: (event) => (event.type === 'progress' && event.unit === 'posts' ? undefined : emit(event)) };
}
