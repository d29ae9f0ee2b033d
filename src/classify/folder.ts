import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Failure, messageOf } from '../base/errors.js';
import type { Work } from '../base/work.js';
import { writeAtomically } from '../corpus/formats/write.js';
import type { Scheme } from '../corpus/scheme.js';
import type { Device } from '../neural/encoder/device.js';
import type { Classifier, ClassifierLoader } from './learner.js';

const FORMAT = 1;
const MANIFEST_FILE = 'classifier.json';

interface Manifest {
  readonly format: number;
  readonly kind: string;
  readonly scheme: Scheme;
}

const LOADERS = new Map<string, () => Promise<ClassifierLoader>>([
  ['svm', async () => (await import('./svm/classifier.js')).loadSvmClassifier],
  ['embedding', async () => (await import('./embedding/classifier.js')).loadEmbeddingClassifier],
  ['transformer', async () => (await import('./transformer/classifier.js')).loadTransformerClassifier],
  ['rich-svm', async () => (await import('./rich/classifier.js')).loadRichClassifier],
  ['committee', async () => (await import('./committee.js')).loadCommittee],
]);

export function holdsClassifier(folder: string): boolean {
  return existsSync(join(folder, MANIFEST_FILE));
}

export async function saveClassifier(classifier: Classifier, folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  await classifier.save(folder);
  const manifest: Manifest = { format: FORMAT, kind: classifier.kind, scheme: classifier.scheme };
  // The manifest comes last and whole, so that a folder which has one is complete.
  await writeAtomically(join(folder, MANIFEST_FILE), [JSON.stringify(manifest, null, 2)]);
}

export async function loadClassifier(folder: string, work: Work, device?: Device): Promise<Classifier> {
  try {
    const { format, kind, scheme }: Manifest = JSON.parse(await readFile(join(folder, MANIFEST_FILE), 'utf8'));
    const loader = LOADERS.get(kind);
    if (format > FORMAT || (kind && !loader)) {
      throw new Failure(`The classifier in ${folder} was saved by a newer release of Understudy. Upgrade to use it.`);
    }
    return await (await loader!())(folder, scheme, work, device);
  } catch (error) {
    if (error instanceof Failure || work.signal.aborted) throw error;
    throw new Failure(`The classifier in ${folder} is damaged (${messageOf(error)}). Train or export it again.`, {
      cause: error,
    });
  }
}
