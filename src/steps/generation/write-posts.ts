import type { z } from 'zod';
import { digest } from '../../base/digest.js';
import type { Member } from '../../corpus/sample.js';
import type { Scheme } from '../../corpus/scheme.js';
import type { Call } from '../../generate/attempt.js';
import type { Design } from '../../generate/composer.js';
import { Generator } from '../../generate/generator.js';
import { membersOf } from '../../generate/members.js';
import { apportion, type Cell } from '../../generate/quotas.js';
import type { Schedule } from '../../generate/schedule.js';
import { chooseTopics } from '../../generate/topics.js';
import type { Model } from '../../providers/model.js';
import type { StepContext } from '../core/step.js';
import type { writingOptions } from './index.js';
import type { ModelOptions } from './model-options.js';
import { choosePrompt, requireSlot } from './plan.js';

export interface Written {
  readonly schedule: Schedule;
  readonly calls: readonly Call[];
}

export interface WritingLimits {
  readonly attempts: number;
  readonly pilot?: number;
}

/** Fills a design's cells, from the run's stored calls first. Each new call is stored before the next is read. */
export async function writePosts(
  design: Design,
  model: Model,
  known: Iterable<string>,
  { attempts, pilot }: WritingLimits,
  context: StepContext,
): Promise<Written> {
  const { records } = context.run;
  const prefix = `call ${design.stream} `;
  const calls = records.list<Call>(prefix);
  const generator = new Generator(design, attempts, { calls, known });
  for await (const call of generator.calls(model, context, pilot)) {
    records.put(prefix + call.request.key, call);
    calls.push(call);
  }
  return { schedule: generator.schedule, calls };
}

/** A kind of post that is wanted. */
export interface Gap {
  readonly label: string;
  readonly weight: number;
  /** A topic's id. With neither this nor `like`, the gap is spread over all topics. */
  readonly topic?: string | null;
  /** Posts to write more of, such as those that a classifier got wrong. Their dataset must be named to `openModel`. */
  readonly like?: readonly Member[];
}

export interface GapOrder {
  /** Tells apart the orders of one run, such as its rounds. */
  readonly name: string;
  readonly scheme: Scheme;
  readonly count: number;
  readonly gaps: readonly Gap[];
}

export type GapOptions = ModelOptions & z.output<z.ZodObject<typeof writingOptions>> & { readonly seed: number };

/** Generates within another step's run. The same order resumes. It returns the accepted posts, even if they are few. */
export async function writeForGaps(
  { name, scheme, count, gaps }: GapOrder,
  model: Model,
  options: GapOptions,
  context: StepContext,
): Promise<Member[]> {
  const topics = chooseTopics(scheme, options);
  const prompt = choosePrompt(options.prompt, scheme, model.builtIn);
  const spread = gaps.flatMap(({ label, weight, topic, like }) => {
    const everywhere = !topic && !like?.length && topics.length > 0;
    const own = everywhere ? topics : [topics.find(({ id }) => id === topic) ?? null];
    return own.map((each) => ({
      topic: each,
      label,
      like: like?.length ? like : undefined,
      weight: weight / own.length,
    }));
  });
  if (spread.some(({ like }) => like)) requireSlot(prompt, 'like', 'writing posts like given ones');
  const quotas = apportion(
    count,
    spread.map(({ weight }) => weight),
  );
  const cells: Cell[] = spread.map((cell, index) => ({ ...cell, quota: quotas[index]! }));
  const stream = digest([
    options.seed,
    name,
    cells.map(({ topic, label, quota, like }) => [topic?.id, label, quota, like?.map(({ id }) => id)]),
  ]);
  const { temperature, maxTokens, attempts } = options;
  const design = { scheme, prompt, cells, stream, builtIn: model.builtIn, temperature, maxTokens };
  const { calls } = await writePosts(design, model, [], { attempts }, context);
  return [...membersOf(calls, design, model.name)].filter(({ dropped }) => dropped === null);
}
