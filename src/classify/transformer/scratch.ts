import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Classifier, FitContext } from '../learner.js';

const temporaryFolders = new Set<string>();
const whenUnused = new FinalizationRegistry(removeTemporary);

/** Without a checkpoint folder, the weights lie in a private temporary one for as long as the classifier is in use. */
export async function inFolder(context: FitContext, fit: (folder: string) => Promise<Classifier>): Promise<Classifier> {
  if (context.checkpointFolder !== undefined) return fit(context.checkpointFolder);
  if (!process.listeners('exit').includes(removeEveryTemporary)) process.once('exit', removeEveryTemporary);
  const folder = mkdtempSync(join(tmpdir(), 'understudy-'));
  temporaryFolders.add(folder);
  try {
    const classifier = await fit(folder);
    whenUnused.register(classifier, folder);
    return classifier;
  } catch (error) {
    removeTemporary(folder);
    throw error;
  }
}

function removeTemporary(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
  temporaryFolders.delete(folder);
}

function removeEveryTemporary(): void {
  for (const folder of temporaryFolders) removeTemporary(folder);
}
