import { chmodSync, existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { codeOf, UsageError } from '../base/errors.js';
import { type Database, openDatabase } from './database.js';
import { Dataset, type DatasetDetails } from './dataset.js';
import { Items } from './items.js';
import { Runs } from './runs.js';

const DATABASE_FILE = 'workspace.db';

/** One folder that holds a user's datasets, classifiers and runs. */
export class Workspace {
  readonly folder: string;
  readonly database: Database;
  readonly items: Items;
  readonly runs: Runs;

  constructor(folder: string = process.env.UNDERSTUDY_WORKSPACE || '.understudy') {
    this.folder = resolve(folder);
    const databasePath = join(this.folder, DATABASE_FILE);
    if (!existsSync(databasePath)) createPrivateFolder(this.folder);
    this.database = openDatabase(databasePath);
    this.items = new Items(this.database, this.folder);
    this.runs = new Runs(this.database, this.items, this.folder);
  }

  dataset(name: string): Dataset {
    return new Dataset(this.database, this.items.get<DatasetDetails>(name, 'dataset'));
  }

  close(): void {
    this.database.close();
  }
}

function createPrivateFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw new UsageError(
      `Cannot make a workspace at ${folder} (${codeOf(error)}). Name a folder that you may write to.`,
    );
  }
  // A workspace hides everything in its folder, so it must not move in with other files.
  const foreign = readdirSync(folder).filter((name) => name !== '.gitignore' && !name.startsWith(DATABASE_FILE));
  if (foreign.length > 0 && !existsSync(join(folder, DATABASE_FILE))) {
    throw new UsageError(`${folder} holds other files and is not a workspace. Name a new or empty folder.`);
  }
  chmodSync(folder, 0o700);
  writeFileSync(join(folder, '.gitignore'), '*\n');
}
