import { mkdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { z } from 'zod';
import { UsageError } from '../../base/errors.js';
import { BUNDLED_DATASETS, bundledDataset } from '../../corpus/bundled.js';
import { download, loadCatalogue } from '../../corpus/catalogue.js';
import { openTable } from '../../corpus/formats/open.js';
import type { Table } from '../../corpus/formats/table.js';
import { describeSkipped, type SkippedRows } from '../../corpus/import/skipped.js';
import type { StepContext } from '../core/step.js';
import { importTables } from './import-tables.js';
import type { fetchOptions } from './options.js';
import { type DatasetSummary, describeDataset, summaryOf } from './summary.js';

export interface Fetched extends DatasetSummary {
  /** False for the bundled sets. */
  readonly real: boolean;
  readonly credit: string;
  readonly parts: readonly DatasetSummary[];
  readonly skipped: readonly SkippedRows[];
}

export async function run(options: z.output<typeof fetchOptions>, context: StepContext): Promise<Fetched> {
  const { source, name = source } = options;
  if (BUNDLED_DATASETS.includes(source)) {
    const { scheme, members } = bundledDataset(source);
    const summary = summaryOf(name, await context.run.writeDataset(name, scheme, members));
    return {
      ...summary,
      real: false,
      credit: 'Model-written and model-labelled: not real text.',
      parts: [],
      skipped: [],
    };
  }
  const catalogue = loadCatalogue(options.catalogue);
  const entry = catalogue.get(source);
  if (!entry) {
    const known = [...catalogue.keys(), ...BUNDLED_DATASETS].join(', ');
    throw new UsageError(`"${source}" is not in the catalogue. Choose from: ${known}.`);
  }
  // The published files name their authors, so they go as soon as they are read.
  const downloads = context.run.checkpointFolder();
  try {
    const tables: Table[] = [];
    for (const [index, file] of entry.files.entries()) {
      const folder = join(downloads, String(index));
      mkdirSync(folder, { recursive: true });
      const path = join(folder, basename(new URL(file.url).pathname) || source);
      await download(file, path, context);
      tables.push({ ...(await openTable(path, entry.columns)), part: file.part });
    }
    const imported = await importTables(name, tables, { ...entry.columns, scheme: entry.scheme }, context);
    return { ...imported, real: true, credit: `${entry.credit} (licence: ${entry.licence})` };
  } finally {
    rmSync(downloads, { recursive: true, force: true });
  }
}

export function present(fetched: Fetched): string {
  const { parts, skipped, credit } = fetched;
  return [...[fetched, ...parts].map(describeDataset), ...skipped.map(describeSkipped), credit].join('\n');
}
