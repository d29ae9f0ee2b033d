import { batches } from '../base/collections.js';
import { Random } from '../base/random.js';
import { breathe, type Work } from '../base/work.js';
import { createLearner } from '../classify/learners.js';
import { toExamples, weighClasses, weightByLabel } from '../classify/weights.js';
import type { Member } from '../corpus/sample.js';
import { labelsOf, type Scheme } from '../corpus/scheme.js';
import { kFolds } from '../corpus/splits.js';
import { loadPack } from '../patterns/pack.js';
import { cleanText } from '../text/clean.js';

const FOLDS = 5;
const MOST_TRAINING_POSTS = 20_000;
const POSTS_AT_ONCE = 2000;
/** Enough to bring in a post that the classifier is only fairly sure of. */
const PATTERN_DOUBT = 0.5;

/**
 * The ids of the samples whose labels are likely wrong, likeliest first. Doubt is how far another label leads in an
 * out-of-fold prediction, and rises when the patterns find risk in a post that is labelled safe. Lacking keywords adds none.
 */
export async function findSuspects(
  members: readonly Member[],
  scheme: Scheme,
  seed: number,
  work: Work,
): Promise<string[]> {
  const labels = labelsOf(scheme);
  const pack = scheme.patterns ? loadPack(scheme.patterns) : undefined;
  const quiet = { signal: work.signal, emit: (): void => {} };
  const labelled = members.filter(({ label }) => label !== null);
  const suspects: { id: string; doubt: number }[] = [];
  let done = 0;
  for (const { train, held } of kFolds(labelled, FOLDS, seed)) {
    const drawn = new Random(seed, 'suspects').shuffled(train).slice(0, MOST_TRAINING_POSTS);
    const examples = weighClasses(toExamples(drawn, scheme, scheme), scheme);
    const data = { scheme, examples, validation: [], unlabelled: [] };
    const classifier =
      weightByLabel(examples).size > 1 ? await createLearner('svm').fit(data, { ...quiet, seed }) : undefined;
    for (const batch of batches(held, POSTS_AT_ONCE)) {
      const rows = await classifier?.probabilities(
        batch.map(({ text }) => text),
        quiet,
      );
      for (const [index, { id, text, label }] of batch.entries()) {
        const own = labels.indexOf(label!);
        const row = rows?.[index];
        const lead = row ? Math.max(...row.filter((_, other) => other !== own)) - row[own]! : 0;
        const conflicts = !scheme.atRisk.includes(label!) && pack?.test(cleanText(text));
        const doubt = lead + (conflicts ? PATTERN_DOUBT : 0);
        if (doubt > 0) suspects.push({ id, doubt });
      }
      done += batch.length;
      work.emit({ type: 'progress', task: 'Finding likely errors', done, total: labelled.length, unit: 'samples' });
      await breathe(work);
    }
  }
  return suspects.sort((one, other) => other.doubt - one.doubt).map(({ id }) => id);
}
