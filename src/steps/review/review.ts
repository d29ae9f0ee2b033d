import { UsageError } from '../../base/errors.js';
import { type AnswersFile, readAnswersFile } from '../../review/answers-file.js';
import type { Question } from '../../review/flow.js';
import type { StepContext } from '../core/step.js';
import { type Applied, applyReview, describeApplied } from './apply.js';
import { describeQuarantined, WorkspaceDesk } from './desk.js';
import { type Received, receiveAnswers, receiveDecisions, writePacket } from './exchange.js';
import { REVIEW_JOBS, type ReviewOptions } from './index.js';
import { Review } from './open.js';
import { describeStatus, type ReviewStatus, statusOf } from './status.js';

const NEXT_IDS = 100;

/** The review as it now stands, and what the command did. */
export interface ReviewResult extends ReviewStatus {
  readonly packet?: { readonly path: string; readonly posts: number };
  readonly received?: Received;
  readonly applied?: Applied;
  /** With no job to do and no terminal: the ids that await the reviewer, in order, and what to ask about them. */
  readonly next?: readonly string[];
  readonly questions?: readonly Question[];
}

function checkJobs(options: ReviewOptions): void {
  const jobs = [
    ...REVIEW_JOBS.filter((job) => options[job]),
    ...(options.adjudicate && !options.decide ? ['adjudicate'] : []),
  ];
  if (jobs.length > 1)
    throw new UsageError(`Give only one of ${jobs.map((job) => `--${job}`).join(' and ')} at a time.`);
  if (options.reviewedOnly && !options.apply) throw new UsageError('--reviewed-only goes with --apply.');
  if (options.unblind && options.packet) throw new UsageError('A packet is always blind: leave out --unblind.');
  if (options.reviewer && (options.answers?.length ?? 0) > 1) {
    throw new UsageError('--reviewer renames the reviewer of one file of answers. Give the files one at a time.');
  }
}

export async function run(options: ReviewOptions, context: StepContext): Promise<ReviewResult> {
  checkJobs(options);
  const files = new Map<string, AnswersFile>();
  for (const path of options.answers ?? []) files.set(path, await readAnswersFile(path));
  const [first] = files.values();
  const review = new Review(context.workspace, {
    ...options,
    questionnaire: options.questionnaire ?? first?.questionnaire,
    suspects: first ? first.queue === 'suspects' : options.suspects,
  });
  if (options.status) return statusOf(review);
  if (options.apply) return { applied: await applyReview(review, options.apply, context), ...statusOf(review) };

  await review.prepare(context);
  if (options.packet)
    return { packet: { path: options.packet, posts: await writePacket(review, options.packet) }, ...statusOf(review) };
  if (options.answers) return { received: receiveAnswers(review, files), ...statusOf(review) };
  if (options.decide) return { received: receiveDecisions(review, options.decide), ...statusOf(review) };
  const next: string[] = [];
  for (const { id } of new WorkspaceDesk(review).pending()) if (next.push(id) === (options.count ?? NEXT_IDS)) break;
  return { next, questions: review.stored.questionnaire.questions, ...statusOf(review) };
}

export function present(result: ReviewResult): string {
  const { dataset, packet, received, applied, next } = result;
  if (applied) return describeApplied(applied);
  if (packet) {
    return `Wrote ${packet.path}, with ${packet.posts} posts. The reviewer opens it in a browser, and sends back a file for:\n  understudy review ${dataset} --answers FILE`;
  }
  return [
    received && `New decisions: ${received.saved}`,
    received?.quarantined && describeQuarantined(received.quarantined),
    describeStatus(result),
    next?.length && 'To answer, run this command in a terminal, or make a page for a browser with --packet FILE.html.',
  ]
    .filter(Boolean)
    .join('\n\n');
}
