import { cp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { Failure, UsageError } from '../../base/errors.js';
import { modelCard } from '../../classify/card.js';
import type { ClassifierDetails, Training } from '../../classify/details.js';
import { holdsClassifier, loadClassifier } from '../../classify/folder.js';
import type { Classifier } from '../../classify/learner.js';
import { forgetGroupsIn, Seen } from '../../classify/seen.js';
import { holdsHuggingFaceModel, openForeignClassifier } from '../../classify/transformer/foreign.js';
import { writeFolderAtomically } from '../../corpus/formats/write-folder.js';
import { loadScheme } from '../../corpus/scheme.js';
import type { Evaluation } from '../../evaluate/evaluation.js';
import { scoresInBrief } from '../../evaluate/summary.js';
import type { Item } from '../../store/items.js';
import type { Surroundings } from '../core/execute.js';
import { parsePairs } from '../core/pairs.js';
import type { StepContext } from '../core/step.js';
import { ruleOptions } from './index.js';
import { CARD_FILE, checkClassifierName, DETAILS_FILE, publishClassifier } from './publish.js';

export interface Transferred {
  readonly name: string;
  readonly kind: 'classifier';
  readonly learner: string;
  readonly scheme: string;
  readonly path: string;
}

interface ImportOptions {
  readonly file: string;
  readonly name: string;
  readonly scheme?: string;
  readonly map?: readonly string[];
}

interface Described {
  readonly classifier: Classifier;
  readonly details: ClassifierDetails;
}

const savedDetails = z.object({
  learner: z.string(),
  rules: z.object(ruleOptions),
  holdsRealText: z.boolean(),
  training: z.custom<Training>((value) => typeof value === 'object').nullable(),
});

export function isClassifierFolder(path: string): boolean {
  return holdsClassifier(path) || holdsHuggingFaceModel(path);
}

/** A classifier's model card, with the evaluations made since it was trained. */
export function cardOf(name: string, { workspace: { items } }: Pick<Surroundings, 'workspace'>): string {
  const { id, details } = items.get<ClassifierDetails>(name, 'classifier');
  const scores = items
    .all()
    .filter((item): item is Item<Evaluation> => item.kind === 'evaluation' && item.id > id)
    .filter((item) => item.details.classifiers.some((each) => each.name === name))
    .map((item) => scoresInBrief(item.details));
  return modelCard(name, details, scores);
}

/** Writes a classifier to a new or empty folder. The folder appears whole or not at all. */
export async function exportClassifier(
  { name, to, includeReal }: { name: string; to: string; includeReal: boolean },
  context: Surroundings,
): Promise<Transferred> {
  const { items } = context.workspace;
  const { id, details } = items.get<ClassifierDetails>(name, 'classifier');
  if (details.holdsRealText && !includeReal) {
    throw new UsageError(`The vocabulary of "${name}" holds words of real posts. To export it, add --include-real.`);
  }
  await writeFolderAtomically(to, async (draft) => {
    await cp(items.folderOf(id), draft, { recursive: true });
    if (!includeReal) forgetGroupsIn(draft);
    await (await loadClassifier(draft, context)).finishExport?.(context);
    await writeFile(join(draft, CARD_FILE), cardOf(name, context));
  });
  return { name, kind: 'classifier', learner: details.learner, scheme: details.scheme.name, path: to };
}

/** Publishes an exported classifier, or a transformer that was fine-tuned elsewhere, as the run's output. */
export async function importClassifier(options: ImportOptions, context: StepContext): Promise<Transferred> {
  const { file, name } = options;
  checkClassifierName(name);
  const seen = new Seen();
  const { classifier, details } = holdsClassifier(file)
    ? await readExported(file, seen, context)
    : await readForeign(options, context);
  await publishClassifier(name, classifier, details, seen, context);
  return { name, kind: 'classifier', learner: details.learner, scheme: details.scheme.name, path: file };
}

async function readExported(folder: string, seen: Seen, context: StepContext): Promise<Described> {
  const classifier = await loadClassifier(folder, context);
  try {
    const saved = savedDetails.parse(JSON.parse(await readFile(join(folder, DETAILS_FILE), 'utf8')));
    seen.addSaved(folder);
    return { classifier, details: { ...saved, scheme: classifier.scheme } };
  } catch (error) {
    throw new Failure(`${folder} has no readable record of its training and rules. Export it again.`, { cause: error });
  }
}

async function readForeign({ file, scheme, map = [] }: ImportOptions, context: StepContext): Promise<Described> {
  const asked = scheme === undefined ? undefined : loadScheme(scheme);
  const classifier = await openForeignClassifier(file, asked, parsePairs(map, '--map', 'last'), context);
  const details = {
    scheme: classifier.scheme,
    learner: 'transformer',
    rules: {},
    holdsRealText: false,
    training: null,
  };
  return { classifier, details };
}
