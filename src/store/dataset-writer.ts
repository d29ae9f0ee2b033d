import { createHash } from 'node:crypto';
import { sum, Tally } from '../base/collections.js';
import { holdsRealText, type Member, QUARANTINED } from '../corpus/sample.js';
import type { Scheme } from '../corpus/scheme.js';
import type { Database } from './database.js';
import type { DatasetDetails } from './dataset.js';

const MEMBERS_A_TRANSACTION = 5000;

function listOrNull(list: readonly string[]): string | null {
  return list.length > 0 ? JSON.stringify(list) : null;
}

/** Streams members into a draft dataset, and counts them on the way. */
export class DatasetWriter {
  readonly #content = createHash('sha256');
  readonly #counts = { labels: new Tally(), origins: new Tally(), topics: new Tally(), dropped: new Tally() };
  #realText = 0;
  #position = 0;
  #pending: Member[] = [];

  constructor(
    private readonly database: Database,
    private readonly item: number,
    private readonly scheme: Scheme,
  ) {
    this.#content.update(JSON.stringify(scheme));
  }

  add(member: Member): void {
    if (this.#pending.push(member) === MEMBERS_A_TRANSACTION) this.#flush();
  }

  finish(): { hash: string; details: DatasetDetails } {
    this.#flush();
    const { labels, origins, topics, dropped } = this.#counts;
    const details = {
      scheme: this.scheme,
      size: sum(origins.values()),
      labels: labels.toJSON(),
      origins: origins.toJSON(),
      topics: topics.toJSON(),
      dropped: dropped.toJSON(),
      realText: this.#realText,
    };
    return { hash: this.#content.digest('hex'), details };
  }

  #flush(): void {
    const { database } = this;
    const findSample = database.prepare<[string], number>('SELECT serial FROM samples WHERE id = ?').pluck();
    const addSample = database.prepare('INSERT INTO samples VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)');
    const addMember = database.prepare('INSERT INTO members VALUES (?, ?, ?, ?, ?, ?, ?)');
    const quarantine = database.prepare('INSERT OR IGNORE INTO quarantine VALUES (?)');
    const write = (member: Member): void => {
      const { id, origin, topic, parent, group, realAncestors, provenance, text, label, weight, dropped, tags } =
        member;
      const serial =
        findSample.get(id) ??
        addSample.run(id, origin, topic, parent, group, listOrNull(realAncestors), JSON.stringify(provenance), text)
          .lastInsertRowid;
      addMember.run(this.item, this.#position++, serial, label, weight, dropped, listOrNull(tags));
      if (dropped === QUARANTINED) quarantine.run(serial);
      this.#count(member);
    };
    database.transaction(() => this.#pending.forEach(write)).immediate();
    this.#content.update(
      JSON.stringify(this.#pending.map(({ id, label, weight, dropped }) => [id, label, weight, dropped])),
    );
    this.#pending = [];
  }

  #count(member: Member): void {
    const { labels, origins, topics, dropped } = this.#counts;
    if (member.dropped !== null) {
      dropped.add(member.dropped);
      return;
    }
    origins.add(member.origin);
    if (member.label !== null) labels.add(member.label);
    if (member.topic !== null) topics.add(member.topic);
    if (holdsRealText(member)) this.#realText++;
  }
}
