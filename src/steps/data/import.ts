import { statSync } from 'node:fs';
import type { z } from 'zod';
import { openTables } from '../../corpus/import/plan.js';
import type { Transferred } from '../classifiers/transfer.js';
import { parsePairs } from '../core/pairs.js';
import type { StepContext } from '../core/step.js';
import { describeImport, type ImportedDataset, importTables } from './import-tables.js';
import type { importOptions } from './options.js';

type Imported = ImportedDataset | Transferred;

export async function run(options: z.output<typeof importOptions>, context: StepContext): Promise<Imported> {
  if (statSync(options.file, { throwIfNoEntry: false })?.isDirectory()) {
    const { importClassifier, isClassifierFolder } = await import('../classifiers/transfer.js');
    if (isClassifierFolder(options.file)) return importClassifier(options, context);
  }
  const map = parsePairs(options.map, '--map', 'last');
  return importTables(options.name, await openTables(options.file, options), { ...options, map }, context);
}

export function present(imported: Imported): string {
  if (imported.kind === 'dataset') return describeImport(imported);
  return `${imported.name}: classifier, ${imported.learner}, ${imported.scheme}`;
}
