import type { Member } from '../corpus/sample.js';
import type { Questionnaire } from '../review/questionnaire.js';
import type { Recorded } from '../review/verdicts.js';
import type { Database } from './database.js';
import { type MemberRow, parseMember, SELECT_MEMBERS } from './dataset.js';
import { Quarantine } from './quarantine.js';

export interface Stratified {
  readonly id: string;
  readonly label: string | null;
  readonly topic: string | null;
}

/** One dataset's review with one questionnaire. Each decision is on disk when `save` returns. */
export class StoredReview {
  readonly #quarantine: Quarantine;
  readonly #member;

  private constructor(
    private readonly database: Database,
    private readonly item: number,
    private readonly id: number,
    readonly questionnaire: Questionnaire,
  ) {
    this.#quarantine = new Quarantine(database);
    this.#member = database
      .prepare<[string, number], MemberRow>(
        `${SELECT_MEMBERS} WHERE sample = (SELECT serial FROM samples WHERE id = ?) AND +item = ? ORDER BY dropped`,
      )
      .raw();
  }

  static allOf(database: Database, item: number): StoredReview[] {
    return database
      .prepare<[number], { id: number; questionnaire: string }>('SELECT id, questionnaire FROM reviews WHERE item = ?')
      .all(item)
      .map(({ id, questionnaire }) => new StoredReview(database, item, id, JSON.parse(questionnaire)));
  }

  /** If a review with a questionnaire of this name has begun, it is that one, with the questions that it began with. */
  static begin(database: Database, item: number, questionnaire: Questionnaire): StoredReview {
    database
      .prepare('INSERT OR IGNORE INTO reviews VALUES (NULL, ?, ?, ?)')
      .run(item, questionnaire.name, JSON.stringify(questionnaire));
    return StoredReview.allOf(database, item).find((review) => review.questionnaire.name === questionnaire.name)!;
  }

  member(id: string): Member | undefined {
    const row = this.#member.get(id, this.item);
    return row && parseMember(row);
  }

  /** The kept members, without their text. */
  population(): Stratified[] {
    const query = `SELECT id, label, topic FROM members JOIN samples ON serial = sample
      WHERE item = ? AND dropped IS NULL AND serial NOT IN (SELECT sample FROM quarantine) ORDER BY position`;
    return this.database.prepare<[number], Stratified>(query).all(this.item);
  }

  /** The ids of a queue's first samples, and how many it has in all. */
  queue(name: string): { ids: string[]; size: number } | undefined {
    const query = 'SELECT samples, size FROM review_queues WHERE review = ? AND name = ?';
    const row = this.database.prepare<[number, string], { samples: string; size: number }>(query).get(this.id, name);
    return row && { ids: JSON.parse(row.samples), size: row.size };
  }

  /** The first order to be stored stands, so that every reviewer meets the same one. */
  fixQueue(name: string, ids: readonly string[], size: number): void {
    this.database
      .prepare('INSERT OR IGNORE INTO review_queues VALUES (?, ?, ?, ?)')
      .run(this.id, name, JSON.stringify(ids), size);
  }

  /** In the order in which they were saved, each with the label that the dataset gives its sample. */
  decisions(): (Recorded & { intended: string | null })[] {
    const query = 'SELECT decision, intended FROM decisions WHERE review = ? ORDER BY rowid';
    return this.database
      .prepare<[number], { decision: string; intended: string | null }>(query)
      .all(this.id)
      .map(({ decision, intended }) => ({ ...JSON.parse(decision), intended }));
  }

  /** Saves all or none, each in place of its reviewer's earlier one. Returns the ids that "unsafe" reached. */
  save(decisions: readonly Recorded[]): string[] {
    const insert = this.database.prepare('INSERT INTO decisions VALUES (?, ?, ?, ?, ?)');
    const unsafe = decisions.filter(({ outcome }) => outcome === 'unsafe');
    const saveAll = this.database.transaction(() => {
      for (const decision of decisions) {
        const member = this.member(decision.sample)!;
        this.forget(decision);
        insert.run(this.id, decision.sample, decision.reviewer, member.label, JSON.stringify(decision));
        if (decision.outcome === 'unsafe') this.#quarantine.bar(member, this.#ownerOf(decision));
      }
      if (unsafe.length > 0) this.#quarantine.spread();
    });
    saveAll.immediate();
    return [
      ...new Set(unsafe.flatMap((decision) => [decision.sample, ...this.#quarantine.heldBy(this.#ownerOf(decision))])),
    ];
  }

  /** Takes a decision back, with any quarantine that rests on it alone. */
  forget(decision: Pick<Recorded, 'sample' | 'reviewer'>): void {
    const remove = this.database.prepare('DELETE FROM decisions WHERE review = ? AND sample = ? AND reviewer = ?');
    const forgetIt = this.database.transaction(() => {
      if (remove.run(this.id, decision.sample, decision.reviewer).changes > 0)
        this.#quarantine.lift(this.#ownerOf(decision));
    });
    forgetIt.immediate();
  }

  /** A reviewer's choice holds for every dataset of the workspace. */
  avoidedBy(reviewer: string): string[] {
    const query = this.database.prepare<[string], string>('SELECT topics FROM avoided_topics WHERE reviewer = ?');
    return JSON.parse(query.pluck().get(reviewer) ?? '[]');
  }

  avoid(reviewer: string, topics: readonly string[]): void {
    this.database.prepare('REPLACE INTO avoided_topics VALUES (?, ?)').run(reviewer, JSON.stringify(topics));
  }

  #ownerOf({ sample, reviewer }: Pick<Recorded, 'sample' | 'reviewer'>): string {
    return JSON.stringify([this.id, sample, reviewer]);
  }
}

export function countDecisions(database: Database, item: number): number {
  const query = 'SELECT count(*) FROM decisions JOIN reviews ON review = reviews.id WHERE item = ?';
  return database.prepare<[number], number>(query).pluck().get(item)!;
}
