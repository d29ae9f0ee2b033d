import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../base/errors.js';
import type { Database } from './database.js';

export type ItemKind = 'dataset' | 'classifier' | 'evaluation' | 'study' | 'audit' | 'analysis';

/** Anything that a run publishes. All kinds share one set of names. */
export interface Item<Details = unknown> {
  readonly id: number;
  readonly name: string;
  readonly kind: ItemKind;
  readonly run: number;
  /** The same for the same content, whatever the name. */
  readonly hash: string;
  readonly details: Details;
}

export type Draft = Pick<Item, 'id' | 'name' | 'hash'>;

type ItemRow = Item<string>;

const SELECT_PUBLISHED = 'SELECT id, name, kind, run, hash, details FROM items WHERE published';

function parseItem(row: ItemRow): Item {
  return { ...row, details: JSON.parse(row.details) };
}

export class Items {
  constructor(
    private readonly database: Database,
    private readonly workspaceFolder: string,
  ) {}

  all(): Item[] {
    return this.database.prepare<[], ItemRow>(`${SELECT_PUBLISHED} ORDER BY id`).all().map(parseItem);
  }

  find(name: string): Item | undefined {
    const row = this.database.prepare<[string], ItemRow>(`${SELECT_PUBLISHED} AND name = ?`).get(name);
    return row && parseItem(row);
  }

  get<Details = unknown>(name: string, kind?: ItemKind): Item<Details> {
    const item = this.find(name);
    if (!item) {
      throw new UsageError(
        `There is no ${kind ?? 'item'} named "${name}" in ${this.workspaceFolder}. See \`understudy list\`.`,
      );
    }
    if (kind && item.kind !== kind) throw new UsageError(`"${name}" is not a ${kind}: it is listed as ${item.kind}.`);
    return item as Item<Details>;
  }

  /** The published items that a run read, or that stood behind one that has been removed since. */
  readBy(run: number): Item[] {
    const query = `${SELECT_PUBLISHED} AND id IN (SELECT item FROM reads WHERE run = ?) ORDER BY id`;
    return this.database.prepare<[number], ItemRow>(query).all(run).map(parseItem);
  }

  /** Where an item keeps its files, if it has any. */
  folderOf(id: number): string {
    return join(this.workspaceFolder, 'items', String(id));
  }

  /** Starts an item that nobody sees until its run publishes it. */
  startDraft(run: number, name: string, kind: ItemKind): number {
    const insert = this.database.prepare('INSERT INTO items (name, kind, run) VALUES (?, ?, ?)');
    return Number(insert.run(name, kind, run).lastInsertRowid);
  }

  finishDraft(id: number, hash: string, details: unknown): void {
    this.database.prepare('UPDATE items SET hash = ?, details = ? WHERE id = ?').run(hash, JSON.stringify(details), id);
  }

  draftsOf(run: number): Draft[] {
    return this.database
      .prepare<[number], Draft>('SELECT id, name, hash FROM items WHERE run = ? AND NOT published')
      .all(run);
  }

  deleteDrafts(run: number): void {
    for (const { id } of this.draftsOf(run)) this.delete(id);
  }

  /** Deletes an item, its files, and the samples that no other dataset holds. */
  delete(id: number): void {
    const unshared = `DELETE FROM samples WHERE serial IN (SELECT sample FROM members WHERE item = @id)
      AND NOT EXISTS (SELECT 1 FROM members WHERE sample = serial AND item != @id)`;
    // What was made from this item still derives from whatever this item was made from.
    const inheritReads = `INSERT OR IGNORE INTO reads SELECT reader.run, source.item FROM reads reader, reads source
      WHERE reader.item = @id AND source.run = (SELECT run FROM items WHERE id = @id)`;
    this.database
      .transaction(() => {
        this.database.prepare(inheritReads).run({ id });
        this.database.prepare('DELETE FROM reads WHERE item = ?').run(id);
        this.database.prepare(unshared).run({ id });
        this.database.prepare('DELETE FROM members WHERE item = ?').run(id);
        this.database.prepare('DELETE FROM items WHERE id = ?').run(id);
      })
      .immediate();
    rmSync(this.folderOf(id), { recursive: true, force: true });
  }
}
