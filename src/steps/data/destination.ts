import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { UsageError } from '../../base/errors.js';
import type { Workspace } from '../../store/workspace.js';

/** Import keeps only some columns of a user's file, so nothing may be written over it. An earlier export may go. */
export function checkDestination(to: string, workspace: Workspace): void {
  if (to === '-') throw new UsageError('--to: name a file or a folder. It cannot be standard output.');
  if (!existsSync(to)) return;
  for (const { name, kind, run } of workspace.items.all()) {
    const { step, options } = workspace.runs.get(run);
    if (step !== 'import' || kind !== 'dataset' || resolve(String(options.file)) !== resolve(to)) continue;
    // The samples of an export name the file that they first came from.
    const [first] = workspace.dataset(name).members({ includeDropped: true });
    if (first?.provenance.file === basename(to)) {
      throw new UsageError(`--to: ${to} is the file that "${name}" was imported from. Name another.`);
    }
  }
}
