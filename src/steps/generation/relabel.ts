import type { z } from 'zod';
import { batches, Tally } from '../../base/collections.js';
import { formatCount, formatTable } from '../../base/display.js';
import { Failure, UsageError } from '../../base/errors.js';
import type { Member } from '../../corpus/sample.js';
import { collapseLabel, commonScheme, type Scheme } from '../../corpus/scheme.js';
import type { Estimate } from '../../generate/estimate.js';
import { ModelJudge } from '../../generate/judge.js';
import { textsOf } from '../../generate/members.js';
import type { Model } from '../../providers/model.js';
import { isModelName } from '../../providers/model-name.js';
import { formatDollars } from '../../providers/prices.js';
import type { StepContext } from '../core/step.js';
import type { relabelOptions } from './index.js';
import { notebookOf, openModel, presentEstimate } from './open-model.js';

type Options = z.output<typeof relabelOptions>;

export interface RelabelResult {
  readonly name: string;
  readonly judge: string;
  readonly scheme: string;
  readonly agreed: number;
  readonly changed: number;
  /** Posts that the judge declined or was not sure enough of. They keep their labels. */
  readonly unjudged: number;
  /** For each old label, how many posts the judge gave each label, or left `unjudged`. */
  readonly verdicts: Readonly<Record<string, Readonly<Record<string, number>>>>;
  readonly cost: number | null;
  readonly dryRun?: Estimate;
}

interface Judge {
  readonly scheme: Scheme;
  readonly model?: Model;
  opinions(texts: readonly string[]): Promise<{ label: string | null; confidence: number | null }[]>;
}

/** As many as one of OpenAI's batches holds. */
const POSTS_AT_ONCE = 50_000;
const UNJUDGED = 'unjudged';

export async function run(options: Options, context: StepContext): Promise<RelabelResult> {
  const { name, judge: judgeName = options.model } = options;
  const dataset = context.workspace.dataset(options.dataset);
  const counts = { agreed: 0, changed: 0, unjudged: 0 };
  const blank = { name, judge: judgeName, scheme: dataset.scheme.name, ...counts, verdicts: {}, cost: 0 };
  let judge: Judge;
  if (isModelName(judgeName)) {
    const model = await openModel({ ...options, model: judgeName }, [dataset.name], context);
    const asked = new ModelJudge(model, dataset.scheme, options, notebookOf(options, context));
    if (options.dryRun)
      return { ...blank, dryRun: asked.estimate(textsOf(dataset.members()), dataset.item.details.size) };
    judge = modelJudge(asked, model, context);
  } else {
    if (options.dryRun)
      throw new UsageError('--dry-run is for a model as judge. A classifier sends and costs nothing.');
    const { openClassifier } = await import('../classifiers/open.js');
    const { scheme, predict } = await openClassifier(judgeName, context, { dataScheme: dataset.scheme });
    judge = { scheme, opinions: (texts) => predict(texts, context) };
  }

  const scheme = commonScheme([dataset.scheme, judge.scheme]);
  const verdicts = new Map<string, Tally>();
  const overrule = (member: Member, given: string | null): Member => {
    const old = member.label ?? 'unlabelled';
    verdicts.set(old, verdicts.get(old) ?? new Tally());
    verdicts.get(old)!.add(given ?? UNJUDGED);
    counts[given === null ? 'unjudged' : given === member.label ? 'agreed' : 'changed']++;
    if (given === member.label && given !== null) return member;
    if (given === null) return { ...member, tags: [...member.tags, UNJUDGED] };
    if (options.drop && member.label !== null) return { ...member, dropped: 'judge-disagrees' };
    return { ...member, label: given, tags: [...member.tags, `relabelled:${old}`] };
  };
  async function* judged(): AsyncGenerator<Member> {
    for (const members of batches(dataset.members({ includeDropped: true }), POSTS_AT_ONCE)) {
      const kept = members.filter(({ dropped }) => dropped === null);
      const opinions = (await judge.opinions(kept.map(({ text }) => text))).values();
      for (const member of members) {
        const old = { ...member, label: member.label && collapseLabel(member.label, dataset.scheme, scheme) };
        const { label, confidence } = member.dropped === null ? opinions.next().value! : { label: null, confidence: 0 };
        const sure = label !== null && (confidence ?? 1) >= options.minConfidence;
        yield member.dropped === null ? overrule(old, sure ? collapseLabel(label, judge.scheme, scheme) : null) : old;
      }
    }
  }
  await context.run.writeDataset(name, scheme, judged());
  if (counts.unjudged > 0 && counts.agreed + counts.changed === 0) {
    throw new Failure(
      `${judgeName} gave no post a label. Use another judge, a lower --min-confidence or a higher --max-tokens.`,
    );
  }
  const table = Object.fromEntries([...verdicts].map(([old, given]) => [old, given.toJSON()]));
  return { ...blank, scheme: scheme.name, ...counts, verdicts: table, cost: judge.model ? judge.model.cost : 0 };
}

function modelJudge(asked: ModelJudge, model: Model, context: StepContext): Judge {
  return {
    scheme: asked.scheme,
    model,
    opinions: async (texts) =>
      (await asked.verdicts(texts, context)).map(({ label, probabilities }) => ({
        label,
        confidence: probabilities && Math.max(...probabilities),
      })),
  };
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
