import type { Stored } from '../../store/holders.js';
import type { Workspace } from '../../store/workspace.js';

/** The item of this name, or else the unfinished run that would publish it. */
export function findStored({ items, runs }: Workspace, name: string): Stored {
  const unfinished = items.find(name) ? undefined : runs.findUnfinished(name);
  if (unfinished) return { name, run: unfinished };
  const item = items.get(name);
  return { name, item, run: runs.get(item.run) };
}
