import { join } from 'node:path';
import type { z } from 'zod';
import { formatCount, formatTable } from '../../base/display.js';
import { Failure, UsageError } from '../../base/errors.js';
import { createLearner } from '../../classify/learners.js';
import { Seen } from '../../classify/seen.js';
import { createMember, type Member, realSourcesOf } from '../../corpus/sample.js';
import { commonScheme, loadScheme, type Scheme } from '../../corpus/scheme.js';
import { type Halves, halve, improve, type Round, standingOf } from '../../experiments/improve.js';
import type { Design } from '../../generate/composer.js';
import { type Estimate, estimateDesign } from '../../generate/estimate.js';
import { membersOf } from '../../generate/members.js';
import { cellsForGaps, type Gap } from '../../generate/quotas.js';
import { formatDollars } from '../../providers/prices.js';
import { recordSeen } from '../classifiers/seen.js';
import { labelled } from '../classifiers/training-data.js';
import type { StepContext } from '../core/step.js';
import type { improveOptions } from './index.js';
import { openModel, presentEstimate } from './open-model.js';
import { choosePrompt, requireSlot } from './plan.js';
import { writePosts } from './write-posts.js';

type Options = z.output<typeof improveOptions>;

export interface ImproveResult {
  readonly name: string;
  /** How many real posts were mined for errors, and how many judged the rounds. */
  readonly real: { readonly mined: number; readonly held: number };
  /** Macro-F1 on the held posts. They chose the rounds, so `after` is optimistic. */
  readonly before: number;
  readonly after: number;
  readonly rounds: readonly Round[];
  readonly added: number;
  readonly capReached: boolean;
  readonly cost: number | null;
  /** For one round. */
  readonly dryRun?: Estimate;
}

export async function run(options: Options, context: StepContext): Promise<ImproveResult> {
  const { name, seed, temperature, maxTokens } = options;
  const { workspace, signal, emit } = context;
  const [dataset, real] = [workspace.dataset(options.dataset), workspace.dataset(options.real)];
  const scheme =
    options.scheme === undefined ? commonScheme([dataset.scheme, real.scheme]) : loadScheme(options.scheme);
  const model = await openModel(options, [real.name], context);
  const { builtIn } = model;
  const prompt = choosePrompt(options.prompt, scheme, builtIn);
  requireSlot(prompt, 'like', 'improve');
  const start = labelled(dataset, scheme, context);
  const halves = developmentHalves(options, start, scheme, context);
  const learner = createLearner(options.learner, { ...options, cacheFolder: join(workspace.folder, 'cache') });
  const trial = { scheme, learner, halves, cost: options.cost };
  const fitting = { signal, emit, seed };
  const designFor = (gaps: readonly Gap[], round: number): Design => {
    const cells = cellsForGaps(options.count, gaps);
    return { scheme, prompt, cells, stream: `${seed} round ${round}`, builtIn, temperature, maxTokens };
  };
  const used = { mined: halves.mined.length, held: halves.held.length };

  if (options.dryRun) {
    const { macroF1, gaps } = await standingOf(start, trial, fitting);
    const unchanged = { before: macroF1, after: macroF1, rounds: [], added: 0, capReached: false, cost: 0 };
    return { name, real: used, ...unchanged, dryRun: estimateDesign(designFor(gaps, 1), model) };
  }

  const write = async (gaps: readonly Gap[], round: number, known: readonly Member[]): Promise<Member[]> => {
    const design = designFor(gaps, round);
    const texts = known.map(({ text }) => text);
    const { calls } = await writePosts(design, model, texts, options, context);
    const posts = [...membersOf(calls, design, model.name)].filter(({ dropped }) => dropped === null);
    if (posts.length > 0 || round > 1) return posts;
    const remedy = model.capReached
      ? 'Raise --max-cost'
      : 'See why with `understudy generate --pilot`, or raise --attempts';
    throw new Failure(`${model.name} wrote no usable post. ${remedy} and run the same command.`);
  };
  const { added, ...scores } = await improve(start, trial, options.rounds, write, fitting);
  // Both halves shaped what was kept, so neither may later pass for a test of it.
  const realAncestors = [...new Set([...halves.mined, ...halves.held].flatMap(realSourcesOf))];
  const marked = added.map(({ text, origin, topic, label, provenance }) =>
    createMember({ text, origin, topic, label, provenance, realAncestors }),
  );
  await context.run.writeDataset(name, scheme, [...start, ...marked]);
  return { name, real: used, ...scores, added: added.length, capReached: model.capReached, cost: model.cost };
}

function developmentHalves(options: Options, start: readonly Member[], scheme: Scheme, context: StepContext): Halves {
  const { workspace } = context;
  const real = workspace.dataset(options.real);
  if (real.name.endsWith('-test')) {
    throw new UsageError(`"${real.name}" is a test set, and mining it would spoil it. Give its -dev or -train part.`);
  }
  const seen = new Seen();
  recordSeen(seen, start, workspace);
  const unseen = labelled(real, scheme, context).filter((member) => seen.overlap(member) === null);
  const halves = halve(unseen, options.seed);
  if ([halves.mined, halves.held].some((half) => new Set(half.map(({ label }) => label)).size < 2)) {
    throw new UsageError(
      `"${real.name}" has too few posts that "${options.dataset}" does not already hold or derive from. ` +
        'Each half of it needs posts of two labels: give a larger or another --real.',
    );
  }
  return halves;
}

export function present({ name, real, before, after, rounds, added, capReached, cost, dryRun }: ImproveResult): string {
  if (dryRun) return `${presentEstimate(dryRun)}\nThat is for one round.`;
  const rows = rounds.map(({ errors, written, macroF1, kept }, at) => [
    String(at + 1),
    Object.entries(errors)
      .map(([label, count]) => `${count} ${label}`)
      .join(', '),
    written,
    macroF1.toFixed(3),
    kept ? 'yes' : 'no',
  ]);
  const spent = cost ? `, for ${formatDollars(cost)}` : '';
  return [
    `Made ${name} with ${formatCount(added)} new posts${spent}.${capReached ? ' The spend cap ended the writing.' : ''}`,
    rows.length > 0
      ? formatTable([['round', 'errors mined', 'written', 'macro-F1', 'kept'], ...rows])
      : 'There was no error to write for.',
    added > 0
      ? `Macro-F1 went from ${before.toFixed(3)} to ${after.toFixed(3)} on the ${formatCount(real.held)} real posts that chose the rounds, which flatters it.\n` +
        'Train on both datasets and evaluate them on a test set before you rely on the gain.'
      : `Macro-F1 stays at ${before.toFixed(3)} on ${formatCount(real.held)} real posts.`,
  ].join('\n\n');
}
