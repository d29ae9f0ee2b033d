import { digest } from '../base/digest.js';
import type { Sample } from '../corpus/sample.js';
import type { Database } from './database.js';

/** A synthetic copy of a real post does not take that post out of its test set, so only a real bar reaches real twins. */
const SPREAD = `
  WITH RECURSIVE same_size AS MATERIALIZED (
    SELECT id, origin, digest(text) AS digest FROM samples
    WHERE serial >= @from AND octet_length(text) IN (SELECT bytes FROM bars)
  ), barred(id, bar) AS (
    SELECT same_size.id, bars.id FROM same_size CROSS JOIN bars USING (digest) WHERE bars.real OR origin != 'real'
    UNION SELECT child.id, bar FROM quarantine CROSS JOIN samples ON samples.serial = sample
      CROSS JOIN samples child ON child.parent = samples.id
    UNION SELECT child.id, bar FROM barred JOIN samples child ON parent = barred.id)
  INSERT OR IGNORE INTO quarantine SELECT serial, bar FROM barred JOIN samples USING (id)`;

/**
 * A bar is a text's hash, and outlives its sample. The quarantine is every sample with a barred text, and their
 * descendants. A bar that a reviewer set names its `owner`, who alone can lift it.
 */
export class Quarantine {
  constructor(private readonly database: Database) {}

  /** It takes effect with `spread`. */
  bar({ text, origin }: Sample, owner = ''): void {
    const insert = this.database.prepare('INSERT OR IGNORE INTO bars VALUES (NULL, ?, ?, ?, ?)');
    insert.run(digest(text), Buffer.byteLength(text), Number(origin === 'real'), owner);
  }

  /** Quarantines what the bars reach. After only adding samples, give the serial of the first, which spares a full scan. */
  spread(from = 0): void {
    const isIdle = !this.database.prepare('SELECT 1 FROM bars UNION ALL SELECT 1 FROM quarantine').get();
    if (!isIdle) this.database.prepare(SPREAD).run({ from });
  }

  /** Frees what only this owner's bar held. */
  lift(owner: string): void {
    this.database.prepare('DELETE FROM quarantine WHERE bar IN (SELECT id FROM bars WHERE owner = ?)').run(owner);
    if (this.database.prepare('DELETE FROM bars WHERE owner = ?').run(owner).changes > 0) this.spread();
  }

  /** The ids of the samples that an owner's bar brought into quarantine. */
  heldBy(owner: string): string[] {
    const query = `SELECT samples.id FROM bars JOIN quarantine ON bar = bars.id JOIN samples ON serial = sample WHERE owner = ?`;
    return this.database.prepare<[string], string>(query).pluck().all(owner);
  }
}
