import { createHash } from 'node:crypto';
import { type Member, QUARANTINED } from '../corpus/sample.js';
import type { Scheme } from '../corpus/scheme.js';
import { Counts } from './counts.js';
import type { Database } from './database.js';
import { currentDetails, type DatasetDetails } from './dataset.js';
import type { Items } from './items.js';
import { Quarantine } from './quarantine.js';

/** Ids are random, so a commit of new samples rewrites much of their index. Transactions grow to keep that cheap. */
const MEMBERS_A_TRANSACTION = { fewest: 5000, most: 60_000 };
const MOST_CHARACTERS_PENDING = 24_000_000;

function listOrNull(list: readonly string[]): string | null {
  return list.length > 0 ? JSON.stringify(list) : null;
}

/** Streams members into a draft dataset, and counts them on the way. */
export class DatasetWriter {
  readonly #content = createHash('sha256');
  readonly #counts: Counts;
  #position = 0;
  #newSamples = 0;
  /** The first serial that the quarantine may have to take in. */
  #unscreenedFrom = Number.MAX_SAFE_INTEGER;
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
    // Another run may have stored some of these samples, and been killed before it screened them.
    new Quarantine(this.database).spread(this.#unscreenedFrom);
    const details = this.#counts.details();
    this.items.finishDraft(this.item, this.#content.digest('hex'), details);
    return currentDetails(this.database, { id: this.item, details });
  }

  #flush(): void {
    const { database } = this;
    const findSample = database.prepare<[string], number>('SELECT serial FROM samples WHERE id = ?').pluck();
    const addSample = database.prepare('INSERT INTO samples VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)');
    const addMember = database.prepare('INSERT INTO members VALUES (?, ?, ?, ?, ?, ?, ?)');
    const quarantine = new Quarantine(database);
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
      this.#unscreenedFrom = Math.min(this.#unscreenedFrom, Number(serial));
      if (dropped === QUARANTINED) {
        quarantine.bar(member);
        this.#unscreenedFrom = 0;
      }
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
