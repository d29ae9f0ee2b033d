import { batches, Tally } from '../base/collections.js';
import { breathe, type Work } from '../base/work.js';
import { collapseProbabilities } from '../classify/committee.js';
import type { DecisionRules } from '../classify/decide.js';
import type { Classifier } from '../classify/learner.js';
import { type Prediction, predict } from '../classify/predict.js';
import { withoutProgress } from '../classify/quiet.js';
import type { Member } from '../corpus/sample.js';
import { collapseLabel, labelsOf, type Scheme } from '../corpus/scheme.js';
import { loadPack } from '../patterns/pack.js';
import { UNANSWERED } from '../stats/metrics.js';
import { cleanText } from '../text/clean.js';

export interface Contestant {
  readonly name: string;
  readonly classifier: Classifier;
  readonly rules: DecisionRules;
}

export interface TestPost extends Member {
  readonly label: string;
}

/** What scoring needs of a post, without its text. Labels are indexes into the sheet's scheme. */
export interface Marked {
  readonly id: string;
  readonly group: string;
  readonly topic: string | null;
  readonly kind: string | null;
  readonly truth: number;
  readonly length: number;
  readonly hasKeyword: boolean;
  /** One for each contestant. */
  readonly predicted: readonly number[];
  /** Each contestant's probabilities, end to end. All are 0 when the post is not assessed. */
  readonly probabilities: readonly number[];
}

export interface AnswerSheet {
  readonly scheme: Scheme;
  /** The posts that were assessed, and the at-risk ones that were not. */
  readonly posts: readonly Marked[];
  /** All the posts that were not assessed, by reason. */
  readonly notAssessed: Tally;
  readonly total: number;
}

const POSTS_A_BATCH = 256;
const KIND_TAG = 'kind:';

/** Has every contestant answer the same posts, whose labels are already under `scheme`. `expected` is for progress. */
export async function collectAnswers(
  contestants: readonly Contestant[],
  testPosts: Iterable<TestPost>,
  scheme: Scheme,
  expected: number,
  work: Work,
): Promise<AnswerSheet> {
  const labels = labelsOf(scheme);
  const keywords = scheme.keywords === undefined ? undefined : loadPack(scheme.keywords);
  const posts: Marked[] = [];
  const notAssessed = new Tally();
  let total = 0;
  for (const batch of batches(testPosts, POSTS_A_BATCH)) {
    const texts = batch.map(({ text }) => text);
    const answers: Answer[][] = [];
    for (const { classifier, rules } of contestants) {
      const predictions = await predict(classifier, rules, texts, withoutProgress(work));
      answers.push(underScheme(predictions, classifier.scheme, scheme));
    }
    batch.forEach(({ id, group, topic, tags, label, text }, post) => {
      const { predicted, reason } = answers[0]![post]!;
      if (predicted === UNANSWERED) notAssessed.add(reason);
      if (predicted === UNANSWERED && !scheme.atRisk.includes(label)) return;
      const cleaned = cleanText(text);
      posts.push({
        id,
        group,
        topic,
        kind: tags.find((tag) => tag.startsWith(KIND_TAG))?.slice(KIND_TAG.length) ?? null,
        truth: labels.indexOf(label),
        length: cleaned.length,
        hasKeyword: keywords?.test(cleaned) ?? false,
        predicted: answers.map((each) => each[post]!.predicted),
        probabilities: answers.flatMap((each) => each[post]!.probabilities),
      });
    });
    total += batch.length;
    work.emit({ type: 'progress', task: 'Scoring', done: total, total: expected, unit: 'posts' });
    await breathe(work);
  }
  return { scheme, posts, notAssessed, total };
}

interface Answer {
  readonly predicted: number;
  readonly probabilities: number[];
  readonly reason: string;
}

/** A classifier decides under its own scheme, so the label that is scored is the one that `predict` gives. */
function underScheme(predictions: readonly Prediction[], own: Scheme, scheme: Scheme): Answer[] {
  const [ownLabels, labels] = [labelsOf(own), labelsOf(scheme)];
  const rows = predictions.map(({ probabilities }) => ownLabels.map((label) => probabilities?.[label] ?? 0));
  return collapseProbabilities(rows, own, scheme).map((probabilities, post) => {
    const { label, reason } = predictions[post]!;
    const predicted = label === null ? UNANSWERED : labels.indexOf(collapseLabel(label, own, scheme));
    return { predicted, probabilities, reason };
  });
}
