import Sqlite from 'better-sqlite3';
import { digest } from '../base/digest.js';
import { Failure } from '../base/errors.js';
import { MIGRATIONS } from './migrations.js';

export type Database = Sqlite.Database;

const WAIT_FOR_OTHER_WRITER_MS = 120_000;

export function openDatabase(path: string): Database {
  const database = new Sqlite(path, { timeout: WAIT_FOR_OTHER_WRITER_MS });
  const version = (): number => database.pragma('user_version', { simple: true }) as number;
  if (version() > MIGRATIONS.length) {
    database.close();
    throw new Failure(`${path} was written by a newer release of Understudy. Upgrade to open it.`);
  }
  database.function('digest', { deterministic: true }, (text) => digest(text));
  database.pragma('journal_mode = WAL');
  database.pragma('synchronous = NORMAL');
  database.pragma('secure_delete = ON');
  database.pragma('cache_size = -131072');
  if (version() < MIGRATIONS.length) {
    database
      .transaction(() => {
        for (const migration of MIGRATIONS.slice(version())) database.exec(migration);
        database.pragma(`user_version = ${MIGRATIONS.length}`);
      })
      .immediate();
  }
  return database;
}
