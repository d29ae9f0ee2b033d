import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../base/errors.js';
import type { Stored } from './holders.js';
import type { Workspace } from './workspace.js';

/** An empty file that stands from before real text is deleted until the last trace of it has gone. */
function markerOf({ folder }: Workspace): string {
  return join(folder, 'erasing');
}

export function isErasureUnfinished(workspace: Workspace): boolean {
  return existsSync(markerOf(workspace));
}

/** Deletes items and unfinished runs, with their samples, records and files. */
export function deleteStored(workspace: Workspace, doomed: readonly Stored[]): void {
  const { database, items, runs } = workspace;
  const doomedItems = new Set(doomed.map(({ item }) => item?.id));
  database
    .transaction(() => {
      for (const run of runs.all().filter(({ id, done }) => !done || items.draftsOf(id).length > 0)) {
        const isAffected =
          doomed.some((stored) => stored.run.id === run.id) ||
          items.readBy(run.id).some(({ id }) => doomedItems.has(id));
        if (!runs.isRunning(run.id)) {
          // A killed run leaves drafts, which would keep samples alive.
          items.deleteDrafts(run.id);
        } else if (isAffected) {
          throw new Failure(`Another command is making "${run.outputs[0]}" and needs this. Wait for it, or stop it.`);
        }
      }
      if (doomed.some((stored) => mayHoldRealText(workspace, stored))) writeFileSync(markerOf(workspace), '');
      for (const { item, run } of doomed) {
        if (item) items.delete(item.id);
        runs.deleteIfUnused(run.id);
      }
    })
    .immediate();
}

/** True if the database may hold real people's words for this: as samples, or in the records of a run. */
function mayHoldRealText({ database }: Workspace, { item }: Stored): boolean {
  const query = `SELECT 1 FROM members JOIN samples ON serial = sample
    WHERE item = ? AND (origin = 'real' OR real_ancestors IS NOT NULL)`;
  return !item || database.prepare(query).get(item.id) !== undefined;
}

/**
 * Deleted rows are overwritten with zeros, but copies of them survive in the slack of pages that were once split, and
 * in the write-ahead log. This rewrites the one and empties the other. It returns false if a reader kept the log in use.
 */
export function scrub(workspace: Workspace): boolean {
  const { database, folder } = workspace;
  if (isErasureUnfinished(workspace)) {
    rmSync(join(folder, 'cache'), { recursive: true, force: true });
    database.exec('VACUUM');
  }
  const [{ busy }] = database.pragma('wal_checkpoint(TRUNCATE)') as [{ busy: number }];
  if (busy === 0) rmSync(markerOf(workspace), { force: true });
  return busy === 0;
}
