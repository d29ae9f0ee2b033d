import type { Sample } from '../corpus/sample.js';
import type { Database } from './database.js';
import { type MemberRow, parseMember } from './dataset.js';

/** Looks samples up by id, whichever datasets hold them. */
export function sampleFinder(database: Database): (id: string) => Sample | undefined {
  const select = database
    .prepare<[string], MemberRow>(
      `SELECT 0, id, text, origin, topic, parent, family, real_ancestors, provenance, NULL, 1, NULL, NULL
       FROM samples WHERE id = ?`,
    )
    .raw();
  return (id) => {
    const row = select.get(id);
    return row && parseMember(row);
  };
}
