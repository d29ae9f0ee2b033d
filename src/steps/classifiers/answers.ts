import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { batches } from '../../base/collections.js';
import { riskOf } from '../../classify/decide.js';
import { labelsOf } from '../../corpus/scheme.js';
import type { AnswerSheet, Marked } from '../../evaluate/answer-sheet.js';
import type { Workspace } from '../../store/workspace.js';

/** One scored post of an evaluation. The lists have an entry for each classifier, null when it is not assessed. */
export interface SavedAnswer {
  readonly id: string;
  readonly truth: string;
  readonly predicted: readonly (string | null)[];
  readonly risk: readonly (number | null)[];
}

const ANSWERS_FILE = 'answers.jsonl';
const LINES_A_WRITE = 1000;

export async function saveAnswers({ scheme, posts }: AnswerSheet, folder: string): Promise<void> {
  const labels = labelsOf(scheme);
  const lineOf = ({ id, truth, predicted, probabilities }: Marked): string => {
    const names = predicted.map((label) => labels[label] ?? null);
    const risk = [...batches(probabilities, labels.length)].map((row, at) => (names[at] ? riskOf(row, scheme) : null));
    return `${JSON.stringify({ id, truth: labels[truth]!, predicted: names, risk } satisfies SavedAnswer)}\n`;
  };
  function* chunks(): Generator<string> {
    for (const batch of batches(posts, LINES_A_WRITE)) yield batch.map(lineOf).join('');
  }
  await writeFile(join(folder, ANSWERS_FILE), chunks());
}

export function readAnswers({ items }: Workspace, evaluation: string): SavedAnswer[] {
  const path = join(items.folderOf(items.get(evaluation, 'evaluation').id), ANSWERS_FILE);
  const lines = readFileSync(path, 'utf8').trimEnd().split('\n');
  return lines.map((line) => JSON.parse(line));
}
