import { z } from 'zod';
import { digest } from '../../base/digest.js';
import { Failure, UsageError } from '../../base/errors.js';
import { labelsOf, loadScheme } from '../../corpus/scheme.js';
import { type Changes, Revision } from '../../review/apply.js';
import { percent } from '../../review/spot-check.js';
import { execute } from '../core/execute.js';
import { defineStep, type StepContext } from '../core/step.js';
import { visitMembers } from '../data/reading.js';
import { type DatasetSummary, describeCounts, describeDataset, summaryOf } from '../data/summary.js';
import { reviewOptions } from './index.js';
import type { Review } from './open.js';

export interface Applied extends DatasetSummary, Changes {
  /** Of the samples that reviewers labelled. Null under another scheme than the dataset's. */
  readonly changedShare: number | null;
}

/** Makes the new dataset in a run whose key covers the verdicts, so that later decisions never get an earlier result. */
export function applyReview(review: Review, name: string, context: StepContext): Promise<Applied> {
  const { dataset, reading, sameScheme, options } = review;
  const verdicts = new Map([...review.decisionsBySample()].map(([id, decisions]) => [id, reading.settle(decisions)]));
  if (verdicts.size === 0) throw new UsageError(`Nobody has reviewed ${dataset.name} yet.`);
  const scheme = sameScheme ? dataset.scheme : loadScheme(options.scheme ?? reading.scheme);
  const foreign = reading.questionnaire.labels[scheme.name]!.find(({ label }) => !labelsOf(scheme).includes(label));
  if (foreign)
    throw new UsageError(`The questionnaire gives the label "${foreign.label}", which ${scheme.name} lacks.`);

  async function write(_: unknown, { run }: StepContext): Promise<Applied> {
    const reviewedOnly = options.reviewedOnly || !sameScheme;
    const revision = new Revision(verdicts, { reviewedOnly, sameScheme });
    const writer = run.startDataset(name, scheme);
    await visitMembers(dataset, { task: 'Applying the review', includeDropped: true }, context, (member) => {
      for (const revised of revision.revise(member)) writer.add(revised);
    });
    const { changes } = revision;
    if (reviewedOnly && changes.labelled === 0)
      throw new Failure(`No post of ${dataset.name} has an agreed label yet.`);
    const changedShare = sameScheme && changes.labelled > 0 ? changes.changed / changes.labelled : null;
    return { ...summaryOf(name, writer.finish()), ...changes, changedShare };
  }
  const step = defineStep({
    summary: '',
    options: reviewOptions.extend({ verdicts: z.string() }),
    outputs: () => [name],
    load: async () => ({ run: write, present: describeApplied }),
  });
  return execute('review', step, { ...options, verdicts: digest([...verdicts].sort()) }, context);
}

export function describeApplied(applied: Applied): string {
  const { labelled, changed, changedShare, edited, notBelievable, inherited, disputed, cannotTell } = applied;
  const others = Object.entries({
    edited,
    'dropped as not believable': notBelievable,
    'children that follow their parent': inherited,
    'still disputed': disputed,
    'nobody could tell': cannotTell,
  }).filter(([, count]) => count > 0);
  return [
    describeDataset(applied),
    changedShare !== null && `Labels changed: ${changed} of ${labelled} reviewed (${percent(changedShare)})`,
    others.length > 0 && `Also: ${describeCounts(Object.fromEntries(others))}`,
  ]
    .filter(Boolean)
    .join('\n');
}
