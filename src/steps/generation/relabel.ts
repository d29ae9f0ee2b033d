import type { z } from 'zod';
import { formatCount, formatTable } from '../../base/display.js';
import { Failure, UsageError } from '../../base/errors.js';
import type { Estimate } from '../../generate/estimate.js';
import { ModelJudge } from '../../generate/judge.js';
import { textsOf } from '../../generate/members.js';
import { type RelabelCounts, Relabeller } from '../../generate/relabeller.js';
import { isModelName } from '../../providers/model-name.js';
import { formatDollars } from '../../providers/prices.js';
import { openClassifier } from '../classifiers/open.js';
import type { StepContext } from '../core/step.js';
import { BUILT_IN_MIN_CONFIDENCE, type relabelOptions } from './index.js';
import { notebookOf, openModel, presentEstimate } from './open-model.js';

type Options = z.output<typeof relabelOptions>;

export interface RelabelResult extends RelabelCounts {
  readonly name: string;
  readonly judge: string;
  readonly scheme: string;
  readonly cost: number | null;
  readonly dryRun?: Estimate;
}

export async function run(options: Options, context: StepContext): Promise<RelabelResult> {
  const { name, judge: judgeName = options.model } = options;
  const dataset = context.workspace.dataset(options.dataset);
  const model = isModelName(judgeName)
    ? await openModel({ ...options, model: judgeName }, [dataset.name], context)
    : undefined;
  const asked = model && new ModelJudge(model, dataset.scheme, options, notebookOf(options, context));
  if (options.dryRun && !asked) throw new UsageError('--dry-run is for a model as judge. A classifier costs nothing.');
  const judge = asked ?? (await openClassifier(judgeName, context, { dataScheme: dataset.scheme }));
  const { minConfidence = model?.builtIn ? BUILT_IN_MIN_CONFIDENCE : 0, drop } = options;
  const relabeller = new Relabeller(dataset.scheme, judge, { minConfidence, drop });
  const result = (): RelabelResult => ({
    name,
    judge: judgeName,
    scheme: relabeller.scheme.name,
    ...relabeller.counts(),
    cost: model ? model.cost : 0,
  });
  if (options.dryRun)
    return { ...result(), dryRun: asked!.estimate(textsOf(dataset.members()), dataset.item.details.size) };

  const members = relabeller.relabel(dataset.members({ includeDropped: true }), context);
  await context.run.writeDataset(name, relabeller.scheme, members);
  const { agreed, changed, unjudged } = relabeller.counts();
  if (unjudged > 0 && agreed + changed === 0) {
    throw new Failure(
      `${judgeName} gave no post a label. Use another judge, a lower --min-confidence or a higher --max-tokens.`,
    );
  }
  return result();
}

export function present({ name, judge, agreed, changed, unjudged, verdicts, cost, dryRun }: RelabelResult): string {
  if (dryRun) return presentEstimate(dryRun);
  const given = [...new Set(Object.values(verdicts).flatMap(Object.keys))].sort();
  const rows = Object.entries(verdicts).map(([old, counts]) => [old, ...given.map((label) => counts[label] ?? 0)]);
  const [same, other, left] = [agreed, changed, unjudged].map(formatCount);
  const spent = cost ? `, for ${formatDollars(cost)}` : '';
  const summary = `Made ${name}: ${judge} agreed with ${same} labels, overruled ${other} and left ${left} unjudged${spent}.`;
  return `${summary}\n\n${formatTable([['was \\ judged', ...given], ...rows])}`;
}
