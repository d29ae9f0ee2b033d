import type { DatasetDetails } from '../../store/dataset.js';
import { everythingStored } from '../../store/holders.js';
import type { Workspace } from '../../store/workspace.js';
import { type Listed, listed } from '../data/list.js';

export { changeCount } from '../../store/browsing.js';

/** An item or an unfinished run, with how it was made. */
export interface Entry extends Listed {
  readonly run: number;
  readonly options: Readonly<Record<string, unknown>>;
  /** The names of the items that it was made from, oldest first. */
  readonly sources: readonly string[];
  readonly dataset?: DatasetDetails;
  /** What is stored about an item of any other kind. */
  readonly details?: unknown;
}

export function overviewOf(workspace: Workspace): Entry[] {
  // One transaction, so that nothing is removed between being listed and being read.
  const read = workspace.database.transaction(() =>
    everythingStored(workspace).map((stored) => {
      const { name, run, item } = stored;
      return {
        ...listed(workspace, stored),
        run: run.id,
        options: run.options,
        sources: workspace.items.readBy(run.id).map((source) => source.name),
        ...(item?.kind === 'dataset' ? { dataset: workspace.dataset(name).item.details } : { details: item?.details }),
      };
    }),
  );
  return read();
}

/** The entries that one was made from, directly or not, and itself, oldest first. */
export function ancestryOf(entry: Entry, entries: readonly Entry[]): Entry[] {
  const names = new Set([entry.name]);
  // A Set's iterator reaches what is added on the way.
  for (const name of names) for (const source of entries.find((each) => each.name === name)!.sources) names.add(source);
  return entries.filter(({ name }) => names.has(name));
}
