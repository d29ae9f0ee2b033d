import { type Member, type Origin, QUARANTINED } from '../corpus/sample.js';
import type { Scheme } from '../corpus/scheme.js';
import { Counts } from './counts.js';
import type { Database } from './database.js';
import type { Item } from './items.js';

/** All counts but `dropped` are of kept members. A `Dataset` has them as they stand; an item, as they were when it was made. */
export interface DatasetDetails {
  readonly scheme: Scheme;
  readonly size: number;
  readonly labels: Readonly<Record<string, number>>;
  readonly origins: Readonly<Record<string, number>>;
  readonly topics: Readonly<Record<string, number>>;
  readonly dropped: Readonly<Record<string, number>>;
  /** How many are real or derive from real text. */
  readonly realText: number;
}

export type MemberRow = [
  position: number,
  id: string,
  text: string,
  origin: Origin,
  topic: string | null,
  parent: string | null,
  group: string,
  realAncestors: string | null,
  provenance: string,
  label: string | null,
  weight: number,
  dropped: string | null,
  tags: string | null,
];

/** Selects `MemberRow`s. Quarantine overrides what the dataset says, so that it holds everywhere at once. */
export const SELECT_MEMBERS = `
  SELECT position, id, text, origin, topic, parent, family, real_ancestors, provenance, label, weight,
    iif(serial IN (SELECT sample FROM quarantine), '${QUARANTINED}', dropped) AS reason, tags
  FROM members JOIN samples ON serial = sample`;

export function parseMember(row: MemberRow): Member {
  const [, id, text, origin, topic, parent, group, realAncestors, provenance, label, weight, dropped, tags] = row;
  return {
    id,
    text,
    origin,
    topic,
    parent,
    group,
    realAncestors: realAncestors ? JSON.parse(realAncestors) : [],
    provenance: JSON.parse(provenance),
    label,
    weight,
    dropped,
    tags: tags ? JSON.parse(tags) : [],
  };
}

/** A quarantine reaches into datasets that were made before it. */
export function currentDetails(
  database: Database,
  { id, details }: Pick<Item<DatasetDetails>, 'id' | 'details'>,
): DatasetDetails {
  const barredSince = `SELECT position, id, '', origin, topic, parent, family, real_ancestors, '{}', label, weight, dropped, tags
    FROM quarantine CROSS JOIN members USING (sample) CROSS JOIN samples ON serial = sample
    WHERE item = ? AND dropped IS NOT '${QUARANTINED}'`;
  const counts = new Counts(details.scheme, details);
  for (const member of database.prepare<[number], MemberRow>(barredSince).raw().all(id).map(parseMember)) {
    counts.add(member, -1);
    counts.add({ ...member, dropped: QUARANTINED });
  }
  return counts.details();
}

const PAGE_SIZE = 500;

export class Dataset {
  readonly name: string;
  readonly scheme: Scheme;
  readonly item: Item<DatasetDetails>;

  constructor(
    private readonly database: Database,
    item: Item<DatasetDetails>,
  ) {
    this.item = { ...item, details: currentDetails(database, item) };
    this.name = item.name;
    this.scheme = item.details.scheme;
  }

  /** Streams the kept members in order, or all of them. It reads by pages, so the caller may write meanwhile. */
  *members({ includeDropped = false } = {}): Generator<Member> {
    const page = this.database
      .prepare<[number, number], MemberRow>(
        `${SELECT_MEMBERS} WHERE item = ? AND position > ? ${includeDropped ? '' : 'AND reason IS NULL'}
         ORDER BY position LIMIT ${PAGE_SIZE}`,
      )
      .raw();
    let rows = page.all(this.item.id, -1);
    while (rows.length > 0) {
      for (const row of rows) yield parseMember(row);
      rows = page.all(this.item.id, rows.at(-1)![0]);
    }
  }
}
