import { digest } from '../base/digest.js';
import type { Database } from './database.js';
import type { Item } from './items.js';
import type { RunSummary } from './runs.js';
import type { Workspace } from './workspace.js';

/** An item, or the unfinished run that would publish that name. */
export interface Stored {
  readonly name: string;
  readonly run: RunSummary;
  readonly item?: Item;
}

export interface Holder extends Stored {
  /** What it keeps of the text. */
  readonly holds: string;
}

const OWN_SAMPLES = 'SELECT id FROM members JOIN samples ON serial = sample WHERE item = @id';

/**
 * Real text is followed wherever it went, and back to where it came from. Synthetic text is followed only forwards,
 * so that removing a mix never takes the generated set that went into it.
 */
const SHARING_SAMPLES = `
  SELECT DISTINCT other.item FROM members own JOIN members other USING (sample) JOIN samples ON serial = sample
  WHERE own.item = @id AND other.item != @id AND (origin = 'real' OR other.item > @id)`;
const HOLDING_DERIVED_SAMPLES = `
  SELECT DISTINCT item FROM samples JOIN members ON serial = sample
  WHERE (parent IS NOT NULL AND parent IN (${OWN_SAMPLES}))
    OR (real_ancestors IS NOT NULL AND EXISTS (SELECT 1 FROM json_each(real_ancestors) WHERE value IN (${OWN_SAMPLES})))`;

function itemIds(database: Database, query: string, id: number): Set<number> {
  return new Set(database.prepare<[{ id: number }], number>(query).pluck().all({ id }));
}

export function everythingStored({ items, runs }: Workspace): Stored[] {
  const published = items.all().map((item) => ({ name: item.name, run: runs.get(item.run), item }));
  const unfinished = runs.all().filter(({ done }) => !done);
  return [...published, ...unfinished.map((run) => ({ name: run.outputs[0]!, run }))];
}

/** Whatever else may keep an item's text: as samples, in stored prompts, or in a classifier's vocabulary. */
export function holdersOf(workspace: Workspace, source: Item, trainedOnIt: readonly string[]): Holder[] {
  const { database, items, runs } = workspace;
  const sharing = itemIds(database, SHARING_SAMPLES, source.id);
  const deriving = itemIds(database, HOLDING_DERIVED_SAMPLES, source.id);
  const tainted = new Set([source.id, ...sharing, ...deriving]);

  const whatItHolds = ({ name, item, run }: Stored): string | undefined => {
    if (item && sharing.has(item.id)) return 'the same samples';
    if (item && deriving.has(item.id)) return 'text derived from it';
    const hasReadIt = trainedOnIt.includes(name) || items.readBy(run.id).some(({ id }) => tainted.has(id));
    if (!hasReadIt) return undefined;
    if (item?.kind === 'classifier') return 'a vocabulary or weights learnt from it';
    if (item && item.kind !== 'dataset') return 'results worked out from it';
    if (!item) return 'stored prompts, replies or checkpoints';
    return runs.records(run.id).isEmpty() ? undefined : 'stored prompts and replies';
  };

  // Items come oldest first, and each is newer than what it read, so one pass follows every chain.
  const holders: Holder[] = [];
  for (const stored of everythingStored(workspace)) {
    const holds = stored.item?.id === source.id ? undefined : whatItHolds(stored);
    if (!holds) continue;
    holders.push({ ...stored, holds });
    if (stored.item) tainted.add(stored.item.id);
  }
  return holders;
}

const REAL_TEXTS = `SELECT text FROM members JOIN samples ON serial = sample WHERE item = ? AND origin = 'real'`;

/** Datasets that have some of an item's real posts through an import of their own, and how many. */
export function separateCopiesOf(
  { database, items }: Workspace,
  source: Item,
  related: readonly Stored[],
): { name: string; count: number }[] {
  const textsOf = ({ id }: Item): Iterable<string> =>
    database.prepare<[number], string>(REAL_TEXTS).pluck().iterate(id);
  const known = new Set([source.id, ...related.map(({ item }) => item?.id)]);
  const others = items.all().filter(({ id, kind }) => kind === 'dataset' && !known.has(id));
  if (others.length === 0) return [];
  const own = new Set(Array.from(textsOf(source), (text) => digest(text)));
  return others.flatMap((other) => {
    let count = 0;
    if (own.size > 0) for (const text of textsOf(other)) if (own.has(digest(text))) count++;
    return count > 0 ? [{ name: other.name, count }] : [];
  });
}
