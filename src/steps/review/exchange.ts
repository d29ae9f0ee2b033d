import { digest } from '../../base/digest.js';
import { Failure, UsageError } from '../../base/errors.js';
import { writeAtomically } from '../../corpus/formats/write.js';
import { holdsRealText } from '../../corpus/sample.js';
import type { AnswersFile } from '../../review/answers-file.js';
import { type Decision, nextQuestion, OUTCOMES, type Question } from '../../review/flow.js';
import { packetPage } from '../../review/packet.js';
import { areComplete } from '../../review/questionnaire.js';
import type { Recorded } from '../../review/verdicts.js';
import { parsePairs } from '../core/pairs.js';
import { type Quarantined, record, WorkspaceDesk } from './desk.js';
import type { Review } from './open.js';

const POSTS_IN_A_PACKET = 100;

export interface Received {
  readonly saved: number;
  readonly quarantined?: Quarantined;
}

/** Writes a page of the posts that the reviewer has yet to decide, and says how many those are. */
export async function writePacket(review: Review, path: string): Promise<number> {
  const { options, stored, dataset } = review;
  if (!/\.html?$/i.test(path)) throw new UsageError("--packet: end the file's name with .html.");
  const count = options.count ?? POSTS_IN_A_PACKET;
  // A packet for nobody in particular leaves out nobody's posts.
  const ids = options.reviewer
    ? [...new WorkspaceDesk(review, count).pending()].map(({ id }) => id)
    : review.queued(count);
  const members = ids.map((id) => stored.member(id)!).filter(({ dropped }) => dropped === null);
  if (members.length === 0) throw new Failure(`No post of ${dataset.name} is left to review. Try a larger --count.`);
  const ownerOnly = members.some(holdsRealText);
  if (ownerOnly && !options.includeReal) {
    throw new UsageError('The packet would hold real text. Add --include-real if that may leave the workspace.');
  }
  const page = packetPage({
    id: digest([review.identity, ids, options.reviewer, path]),
    review: review.identity,
    questionnaire: stored.questionnaire.name,
    queue: options.suspects ? 'suspects' : 'spot-check',
    reviewer: options.reviewer ?? '',
    questions: stored.questionnaire.questions,
    posts: members.map(({ id, text, topic }) => ({ id, text, topic })),
    breakMinutes: options.breakMinutes,
  });
  await writeAtomically(path, page, { ownerOnly });
  return members.length;
}

/** Takes in all the files or none. Of two decisions by one reviewer on one post, the later stands. */
export function receiveAnswers(review: Review, files: ReadonlyMap<string, AnswersFile>): Received {
  const { stored, dataset, options } = review;
  const keyOf = ({ sample, reviewer }: Recorded): string => `${sample} ${reviewer}`;
  const latest = new Map(stored.decisions().map((decision) => [keyOf(decision), decision.at]));
  const fresh: Recorded[] = [];
  for (const [path, { review: identity, reviewer, queue, decisions }] of files) {
    if (identity !== review.identity) {
      throw new Failure(`${path} answers a packet of another dataset than ${dataset.name}, or with other questions.`);
    }
    for (const [index, given] of decisions.entries()) {
      const fits = given.outcome !== 'answered' || areComplete(stored.questionnaire.questions, given.answers);
      if (!fits || !stored.member(given.sample)) {
        throw new Failure(
          `Decision ${index + 1} of ${path} does not fit this review. Ask the reviewer to save the file again.`,
        );
      }
      const decision = { ...given, reviewer: options.reviewer ?? reviewer, queue, blind: true };
      if (decision.at <= (latest.get(keyOf(decision)) ?? '')) continue;
      latest.set(keyOf(decision), decision.at);
      fresh.push(decision);
    }
  }
  return { saved: fresh.length, quarantined: record(review, fresh) };
}

/** An outcome's name, or the answers in the order of asking, with commas between questions and `+` between choices. */
function parseDecision(questions: readonly Question[], words: string): Decision {
  const outcome = OUTCOMES.find((each) => each === words && each !== 'answered');
  if (outcome) return { outcome, answers: {} };
  const answers: Record<string, string[]> = {};
  const given = words.split(',');
  for (const choices of given) {
    const question = nextQuestion(questions, answers);
    if (question) answers[question.id] = choices.split('+').filter(Boolean).sort();
  }
  if (Object.keys(answers).length === given.length && areComplete(questions, answers))
    return { outcome: 'answered', answers };
  const offered = questions.map(({ id, choices }) => `${id} (${choices.map((choice) => choice.id).join(', ')})`);
  throw new UsageError(`--decide: "${words}" does not answer the questions that apply: ${offered.join('; ')}.`);
}

export function receiveDecisions(review: Review, pairs: readonly string[]): Received {
  const { stored, reviewer, dataset } = review;
  const desk = new WorkspaceDesk(review);
  const given = [...parsePairs(pairs, '--decide', 'first')];
  const stray = given.find(([id]) => !stored.member(id));
  if (stray) throw new UsageError(`--decide: ${dataset.name} has no sample ${stray[0]}.`);
  // Only the queue's own order is random. A post that was picked out of turn must not move the spot check on.
  const inTurn = new Set(given.map(([id]) => id));
  const reached = new Set<string>();
  for (const { id } of desk.pending()) {
    if (!inTurn.has(id)) break;
    reached.add(id);
  }
  const earlier = new Map(
    stored
      .decisions()
      .filter((each) => each.reviewer === reviewer)
      .map(({ sample, queue }) => [sample, queue]),
  );
  const decisions = given
    .filter(([, words]) => words !== 'undo')
    .map(
      ([id, words]): Recorded => ({
        ...desk.recorded(id, parseDecision(stored.questionnaire.questions, words)),
        queue: earlier.get(id) ?? (reached.has(id) ? review.queue : 'suspects'),
      }),
    );
  for (const [sample, words] of given) if (words === 'undo') stored.forget({ sample, reviewer });
  return { saved: decisions.length, quarantined: record(review, decisions) };
}
