import type { z } from 'zod';
import { UsageError } from '../../base/errors.js';
import type { splitOptions } from './options.js';

/** The datasets that a split makes. */
export function plannedParts({
  dataset,
  name = dataset,
  test,
  dev,
}: z.output<typeof splitOptions>): { name: string; share: number }[] {
  if (test + dev >= 1 || test + dev === 0)
    throw new UsageError('--test and --dev must add up to more than 0 and less than 1.');
  return Object.entries({ train: 1 - test - dev, dev, test })
    .filter(([, share]) => share > 0)
    .map(([part, share]) => ({ name: `${name}-${part}`, share }));
}
