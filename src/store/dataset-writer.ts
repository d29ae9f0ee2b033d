import { createHash } from 'node:crypto';
import { type Member, QUARANTINED } from '../corpus/sample.js';
import type { Scheme } from '../corpus/scheme.js';
import { Counts } from './counts.js';
import type { Database } from './database.js';
import type { DatasetDetails } from './dataset.js';
import type { Items } from './items.js';

/** Ids are random, so a commit of new samples rewrites much of their index. Transactions grow to keep that cheap. */
const MEMBERS_A_TRANSACTION = { fewest: 5000, most: 60_000 };
const MOST_CHARACTERS_PENDING = 24_000_000;

const QUARANTINE_WITH_DESCENDANTS = `
  WITH RECURSIVE barred(id) AS (VALUES (?) UNION SELECT child.id FROM samples child JOIN barred ON parent = barred.id)
  INSERT OR IGNORE INTO quarantine SELECT serial FROM barred JOIN samples USING (id)`;

function listOrNull(list: readonly string[]): string | null {
  return list.length > 0 ? JSON.stringify(list) : null;
}

/** Streams members into a draft dataset, and counts them on the way. */
export class DatasetWriter {
  readonly #content = createHash('sha256');
  readonly #counts: Counts;
  #position = 0;
  #newSamples = 0;
  #charactersPending = 0;
  #pending: Member[] = [];

  constructor(
    private readonly database: Database,
    private readonly items: Items,
    private readonly item: number,
    scheme: Scheme,
  ) {
    this.#counts = new Counts(scheme);
    this.#content.update(JSON.stringify(scheme));
  }

  add(member: Member): void {
    const { fewest, most } = MEMBERS_A_TRANSACTION;
    const isEnough = this.#pending.push(member) >= Math.min(most, Math.max(fewest, this.#newSamples / 2));
    this.#charactersPending += member.text.length;
    if (isEnough || this.#charactersPending >= MOST_CHARACTERS_PENDING) this.#flush();
  }

  finish(): DatasetDetails {
    this.#flush();
    const details = this.#counts.details();
    this.items.finishDraft(this.item, this.#content.digest('hex'), details);
    return details;
  }

  #flush(): void {
    const { database } = this;
    const findSample = database.prepare<[string], number>('SELECT serial FROM samples WHERE id = ?').pluck();
    const addSample = database.prepare('INSERT INTO samples VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)');
    const addMember = database.prepare('INSERT INTO members VALUES (?, ?, ?, ?, ?, ?, ?)');
    const quarantine = database.prepare(QUARANTINE_WITH_DESCENDANTS);
    const isQuarantined = database.prepare('SELECT 1 FROM samples WHERE id = ? AND serial IN quarantine');
    const write = (member: Member): void => {
      const { id, origin, topic, parent, group, realAncestors, provenance, text, label, weight, dropped, tags } =
        member;
      const known = findSample.get(id);
      if (known === undefined) this.#newSamples++;
      const serial =
        known ??
        addSample.run(id, origin, topic, parent, group, listOrNull(realAncestors), JSON.stringify(provenance), text)
          .lastInsertRowid;
      addMember.run(this.item, this.#position++, serial, label, weight, dropped, listOrNull(tags));
      if (dropped === QUARANTINED || (parent !== null && isQuarantined.get(parent))) quarantine.run(id);
      this.#counts.add(member);
    };
    database.transaction(() => this.#pending.forEach(write)).immediate();
    // Where a transaction ends depends on the workspace, and must not change the hash.
    const lines = this.#pending.map(({ id, label, weight, dropped, tags }) =>
      JSON.stringify([id, label, weight, dropped, tags]),
    );
    this.#content.update(lines.join(''));
    this.#pending = [];
    this.#charactersPending = 0;
  }
}
