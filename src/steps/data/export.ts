import { extname } from 'node:path';
import type { z } from 'zod';
import { UsageError } from '../../base/errors.js';
import { encoderFor } from '../../corpus/formats/export.js';
import { writeAtomically } from '../../corpus/formats/write.js';
import type { Member } from '../../corpus/sample.js';
import type { StepContext } from '../core/step.js';
import { checkDestination } from './destination.js';
import type { exportOptions } from './options.js';
import { samples } from './summary.js';

export interface Exported {
  readonly name: string;
  readonly to: string;
  /** For a dataset, how many samples were written. */
  readonly size?: number;
}

export async function run(
  { name, to, includeReal, seed }: z.output<typeof exportOptions>,
  context: StepContext,
): Promise<Exported> {
  const { kind } = context.workspace.items.get(name);
  checkDestination(to, context.workspace);
  if (kind === 'classifier') {
    const { exportClassifier } = await import('../classifiers/transfer.js');
    return { ...(await exportClassifier({ name, to, includeReal }, context)), to };
  }
  if (kind === 'study') {
    await (await import('../reports/study-folder.js')).exportStudy(name, to, context);
    return { name, to };
  }
  if (kind !== 'dataset')
    throw new UsageError(`"${name}" is not a dataset, classifier or study. Use \`understudy report\`.`);
  const dataset = context.workspace.dataset(name);
  const encode = /[\\/]$/.test(to) || extname(to) === '' ? undefined : encoderFor(to);
  const { size: total, realText } = dataset.item.details;
  if (realText > 0 && !includeReal) {
    throw new UsageError(
      `${name} has ${samples(realText)} of real text, or derived from it. Add --include-real if that may leave the workspace.`,
    );
  }
  if (!encode) {
    const { exportDatasetFolder } = await import('../reports/dataset-folder.js');
    return { name, to, size: await exportDatasetFolder(dataset, to, seed, context) };
  }
  let size = 0;
  function* members(): Generator<Member> {
    for (const member of dataset.members()) {
      yield member;
      if (++size % 1000 !== 0) continue;
      context.signal.throwIfAborted();
      context.emit({ type: 'progress', task: 'Exporting', done: size, total, unit: 'samples' });
    }
  }
  await writeAtomically(to, encode(members(), dataset.scheme.name), { ownerOnly: realText > 0 });
  return { name, to, size };
}

export function present({ name, to, size }: Exported): string {
  return `Wrote ${size === undefined ? name : `${samples(size)} of ${name}`} to ${to}`;
}
