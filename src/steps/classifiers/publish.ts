import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { UsageError } from '../../base/errors.js';
import { modelCard } from '../../classify/card.js';
import type { ClassifierDetails } from '../../classify/details.js';
import { saveClassifier } from '../../classify/folder.js';
import type { Classifier } from '../../classify/learner.js';
import { BUILT_IN_CLASSIFIERS } from '../../classify/learner-spec.js';
import type { Seen } from '../../classify/seen.js';
import type { StepContext } from '../core/step.js';

export const DETAILS_FILE = 'details.json';
export const CARD_FILE = 'README.md';

/** Call before any long work. */
export function checkClassifierName(name: string): void {
  if (BUILT_IN_CLASSIFIERS.includes(name)) throw new UsageError(`"${name}" is built in. Choose another name.`);
}

/** Stores a classifier as the run's output, with its card and the record of what it saw. */
export async function publishClassifier(
  name: string,
  classifier: Classifier,
  details: ClassifierDetails,
  seen: Seen,
  { run }: StepContext,
): Promise<void> {
  await run.writeItem(name, 'classifier', details, async (folder) => {
    await saveClassifier(classifier, folder);
    seen.save(folder);
    await writeFile(join(folder, DETAILS_FILE), JSON.stringify(details, null, 2));
    await writeFile(join(folder, CARD_FILE), modelCard(name, details));
  });
}
