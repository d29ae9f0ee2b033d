import { messageOf } from '../../base/errors.js';
import type { Work } from '../../base/work.js';
import type { Prediction } from '../../classify/predict.js';
import type { Workspace } from '../../store/workspace.js';
import { readAnswers } from '../classifiers/answers.js';
import { type OpenClassifier, openClassifier } from '../classifiers/open.js';

export interface Answer {
  readonly classifier: string;
  readonly prediction?: Prediction;
  readonly atRisk?: boolean;
  readonly problem?: string;
}

/** By content, since a name can be taken again. */
const opened = new Map<string, OpenClassifier>();

/** What the pattern pack and each trained classifier say of a text, newest first. The text is stored nowhere. */
export async function* answersTo(text: string, workspace: Workspace, work: Work): AsyncGenerator<Answer> {
  const trained = workspace.items.all().filter(({ kind }) => kind === 'classifier');
  for (const { name, hash } of [{ name: 'patterns', hash: '' }, ...trained.reverse()]) {
    try {
      const open = opened.get(hash) ?? (await openClassifier(name, { ...work, workspace }));
      opened.set(hash, open);
      const [prediction] = await open.predict([text], work);
      yield { classifier: name, prediction, atRisk: open.scheme.atRisk.includes(prediction!.label ?? '') };
    } catch (error) {
      work.signal.throwIfAborted();
      yield { classifier: name, problem: messageOf(error) };
    }
  }
}

export interface ConfusionCell {
  readonly evaluation: string;
  /** Which of the evaluation's classifiers. */
  readonly contestant: number;
  readonly truth: string;
  /** Null for "not assessed". */
  readonly predicted: string | null;
}

export function postsInCell(
  workspace: Workspace,
  { evaluation, contestant, truth, predicted }: ConfusionCell,
): string[] {
  return readAnswers(workspace, evaluation)
    .filter((answer) => answer.truth === truth && answer.predicted[contestant] === predicted)
    .map(({ id }) => id);
}
