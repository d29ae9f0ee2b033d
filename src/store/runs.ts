import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Lock, tryLock } from '../base/lock.js';
import type { Database } from './database.js';
import type { Items } from './items.js';
import { Records } from './records.js';

export interface RunRequest {
  readonly step: string;
  /** A hash of the inputs' content and of the options that affect the result. */
  readonly key: string;
  readonly options: Readonly<Record<string, unknown>>;
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
}

export interface RunSummary extends RunRequest {
  readonly id: number;
  readonly done: boolean;
  readonly result: unknown;
  readonly started: string;
}

type RunRow = Record<'step' | 'key' | 'options' | 'inputs' | 'outputs' | 'started', string> & {
  id: number;
  done: number;
  result: string | null;
};

function parseRun(row: RunRow): RunSummary {
  return {
    ...row,
    done: row.done === 1,
    options: JSON.parse(row.options),
    inputs: JSON.parse(row.inputs),
    outputs: JSON.parse(row.outputs),
    result: JSON.parse(row.result ?? 'null'),
  };
}

/** The table of runs, with their locks and checkpoint folders. */
export class Runs {
  constructor(
    private readonly database: Database,
    private readonly items: Items,
    private readonly workspaceFolder: string,
  ) {}

  all(): RunSummary[] {
    return this.database.prepare<[], RunRow>('SELECT * FROM runs ORDER BY id').all().map(parseRun);
  }

  get(id: number): RunSummary {
    return parseRun(this.database.prepare<[number], RunRow>('SELECT * FROM runs WHERE id = ?').get(id)!);
  }

  /** The unfinished run that will publish this name. */
  findUnfinished(name: string): RunSummary | undefined {
    const query = 'SELECT * FROM runs WHERE NOT done AND ? IN (SELECT value FROM json_each(outputs))';
    const row = this.database.prepare<[string], RunRow>(query).get(name);
    return row && parseRun(row);
  }

  create({ step, key, options, inputs, outputs }: RunRequest): number {
    const insert = 'INSERT INTO runs (step, key, options, inputs, outputs, started) VALUES (?, ?, ?, ?, ?, ?)';
    const lists = [options, inputs, outputs].map((value) => JSON.stringify(value));
    return Number(this.database.prepare(insert).run(step, key, ...lists, new Date().toISOString()).lastInsertRowid);
  }

  noteReads(id: number, names: readonly string[]): void {
    const insert = this.database.prepare(
      'INSERT OR IGNORE INTO reads SELECT ?, id FROM items WHERE published AND name = ?',
    );
    for (const name of names) insert.run(id, name);
  }

  records(id: number): Records {
    return new Records(this.database, id);
  }

  checkpointFolder(id: number): string {
    return join(this.workspaceFolder, 'checkpoints', String(id));
  }

  /** Returns nothing while another owner has the run. */
  lock(id: number, waitMs = 0): Lock | undefined {
    const folder = join(this.workspaceFolder, 'locks');
    mkdirSync(folder, { recursive: true });
    return tryLock(join(folder, String(id)), waitMs);
  }

  isRunning(id: number): boolean {
    const lock = this.lock(id);
    lock?.release();
    return lock === undefined;
  }

  /** Deletes a run that has no published item left, with its records and checkpoints. */
  deleteIfUnused(id: number): void {
    if (this.database.prepare('SELECT 1 FROM items WHERE run = ? AND published').get(id)) return;
    this.items.deleteDrafts(id);
    this.database.prepare('DELETE FROM runs WHERE id = ?').run(id);
    rmSync(this.checkpointFolder(id), { recursive: true, force: true });
  }
}
