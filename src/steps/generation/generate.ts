import type { z } from 'zod';
import { sum } from '../../base/collections.js';
import { Incomplete } from '../../base/errors.js';
import type { Member } from '../../corpus/sample.js';
import type { Design } from '../../generate/composer.js';
import { type Estimate, estimateDesign } from '../../generate/estimate.js';
import { membersOf, textsOf } from '../../generate/members.js';
import type { CellReport } from '../../generate/schedule.js';
import type { Model } from '../../providers/model.js';
import type { Dataset } from '../../store/dataset.js';
import type { StepContext } from '../core/step.js';
import { shortfallMessage } from './generate-report.js';
import type { generateOptions } from './index.js';
import { openModel } from './open-model.js';
import { planDesign } from './plan.js';
import { type Written, writePosts } from './write-posts.js';

export { present } from './generate-report.js';

export interface Pilot {
  readonly attempts: number;
  /** The share of attempts that were accepted. */
  readonly yield: number;
  /** The share that were refused, soft-refused or filtered. */
  readonly refusalRate: number;
  readonly costPerPost: number | null;
  readonly projectedCost: number | null;
  readonly posts: readonly Pick<Member, 'topic' | 'label' | 'text'>[];
}

export interface GenerateResult {
  readonly name: string;
  readonly model: string;
  /** False after a dry run or a pilot, and when cells fell short. */
  readonly saved: boolean;
  /** New posts: with `--extend`, those that were there before are not counted. */
  readonly accepted: number;
  readonly wanted: number;
  readonly outcomes: Readonly<Record<string, number>>;
  readonly cells: readonly CellReport[];
  /** US dollars, or null when the price is unknown. */
  readonly cost: number | null;
  readonly pilot?: Pilot;
  readonly dryRun?: Estimate;
}

export async function run(options: z.output<typeof generateOptions>, context: StepContext): Promise<GenerateResult> {
  const { name, examples, shots, extend, pilot } = options;
  const model = await openModel(options, examples === undefined || shots === 0 ? [] : [examples], context);
  const design = await planDesign(options, model.builtIn, context);
  if (options.dryRun) return dryRun(name, design, model);

  const base = extend === undefined ? undefined : context.workspace.dataset(extend);
  const written = await writePosts(
    design,
    model,
    textsOf(base?.members({ includeDropped: true }) ?? []),
    options,
    context,
  );
  const { accepted, wanted, outcomes } = written.schedule;
  const cells = written.schedule.report();
  const result = {
    name,
    model: model.name,
    saved: false,
    accepted,
    wanted,
    outcomes: outcomes.toJSON(),
    cells,
    cost: model.cost,
  };
  if (pilot !== undefined && !model.capReached) {
    context.run.postpone();
    return { ...result, pilot: pilotOf(written, design, model) };
  }
  const keepsPartial = options.acceptPartial && pilot === undefined && (accepted > 0 || base !== undefined);
  if (accepted < wanted && !keepsPartial) {
    const problem = written.calls.findLast(({ reply }) => reply.problem)?.reply.problem;
    throw new Incomplete(shortfallMessage(result, model.capReached, problem), result);
  }
  await context.run.writeDataset(name, design.scheme, joined(base, membersOf(written.calls, design, model.name)));
  return { ...result, saved: true };
}

function* joined(base: Dataset | undefined, added: Iterable<Member>): Generator<Member> {
  if (base) yield* base.members({ includeDropped: true });
  yield* added;
}

function dryRun(name: string, design: Design, model: Model): GenerateResult {
  const cells = design.cells.map(({ topic, label, quota }) => ({
    topic: topic?.id ?? null,
    label,
    quota,
    accepted: 0,
    outcomes: {},
  }));
  const wanted = sum(cells.map(({ quota }) => quota));
  const estimate = estimateDesign(design, model);
  return { name, model: model.name, saved: false, accepted: 0, wanted, outcomes: {}, cells, cost: 0, dryRun: estimate };
}

function pilotOf({ schedule, calls }: Written, design: Design, { name, cost }: Model): Pilot {
  const { accepted, wanted, outcomes } = schedule;
  const attempts = sum(outcomes.values());
  const refusals = sum(['refused', 'soft-refused', 'filtered'].map((outcome) => outcomes.get(outcome) ?? 0));
  const costPerPost = cost === null || accepted === 0 ? null : cost / accepted;
  const kept = [...membersOf(calls, design, name)].filter(({ dropped }) => dropped === null);
  return {
    attempts,
    yield: accepted / (attempts || 1),
    refusalRate: refusals / (attempts || 1),
    costPerPost,
    projectedCost: costPerPost === null ? null : costPerPost * wanted,
    posts: kept.map(({ topic, label, text }) => ({ topic, label, text })),
  };
}
