import type { z } from 'zod';
import { openTables } from '../../corpus/import/plan.js';
import { parsePairs } from '../core/pairs.js';
import type { StepContext } from '../core/step.js';
import { describeImport, type ImportedDataset, importTables } from './import-tables.js';
import type { importOptions } from './options.js';

export async function run(options: z.output<typeof importOptions>, context: StepContext): Promise<ImportedDataset> {
  const map = parsePairs(options.map, '--map', 'last');
  return importTables(options.name, await openTables(options.file, options), { ...options, map }, context);
}

export const present = describeImport;
