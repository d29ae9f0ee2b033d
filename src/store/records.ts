import type { Database } from './database.js';

/** A run's attempts and checkpoints, as JSON under keys. Each is on disk when `put` returns. */
export class Records {
  readonly #put;
  readonly #get;

  constructor(
    private readonly database: Database,
    private readonly run: number,
  ) {
    this.#put = database.prepare(
      'INSERT INTO records VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value',
    );
    this.#get = database
      .prepare<[number, string], string>('SELECT value FROM records WHERE run = ? AND key = ?')
      .pluck();
  }

  put(key: string, value: unknown): void {
    this.#put.run(this.run, key, JSON.stringify(value));
  }

  get<Value>(key: string): Value | undefined {
    const value = this.#get.get(this.run, key);
    return value === undefined ? undefined : JSON.parse(value);
  }

  /** The values whose keys start with `prefix`, oldest first. */
  list<Value>(prefix = ''): Value[] {
    return this.database
      .prepare<[number, string], string>('SELECT value FROM records WHERE run = ? AND instr(key, ?) = 1 ORDER BY rowid')
      .pluck()
      .all(this.run, prefix)
      .map((value) => JSON.parse(value));
  }

  isEmpty(): boolean {
    return !this.database.prepare('SELECT 1 FROM records WHERE run = ?').get(this.run);
  }
}
