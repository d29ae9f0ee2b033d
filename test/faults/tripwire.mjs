// Loaded before the command. It logs each write to the database, and signals its own process just before a chosen one,
// so that a fault strikes at the same point however busy the machine is.
import { appendFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';

const { TRIPWIRE_LOG, TRIPWIRE_AT, TRIPWIRE_SIGNAL } = process.env;
const statement = Object.getPrototypeOf(new Sqlite(':memory:').prepare('SELECT 1'));
const { run } = statement;
let writes = 0;

statement.run = function (...values) {
  if (TRIPWIRE_LOG) appendFileSync(TRIPWIRE_LOG, `${JSON.stringify(this.source)}\n`);
  if (String(writes++) === TRIPWIRE_AT) process.kill(process.pid, TRIPWIRE_SIGNAL);
  return run.apply(this, values);
};
