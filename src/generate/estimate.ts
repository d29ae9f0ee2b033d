import { sum } from '../base/collections.js';
import type { Model } from '../providers/model.js';
import { costOf } from '../providers/prices.js';
import type { Message, ModelRequest } from '../providers/provider.js';
import { type Design, TOKENS_A_WORD, USUAL_WORDS } from './composer.js';
import { Generator } from './generator.js';

/** What `--dry-run` reports. The figures assume that every reply is usable. */
export interface Estimate {
  readonly model: string;
  readonly requests: number;
  readonly inputTokens: number;
  readonly outputTokens: number;
  /** US dollars, or null when the price is unknown. */
  readonly cost: number | null;
  /** Null for a batch, which may take up to a day. */
  readonly seconds: number | null;
  /** The first requests, exactly as they would be sent. */
  readonly prompts: readonly { readonly messages: readonly Message[]; readonly opening?: string }[];
}

export interface SampledRequest {
  readonly request: ModelRequest;
  readonly replyTokens: number;
}

const CHARACTERS_A_TOKEN = 4;
const PROMPTS_SHOWN = 28;
const TOKENS_AROUND_A_LISTED_POST = 20;
export const MOST_SAMPLED = 200;

export function estimateDesign(design: Design, model: Model): Estimate {
  const generator = new Generator(design, 1, { calls: [], known: [] });
  const sample: SampledRequest[] = [];
  let posts = 0;
  for (let planned = generator.next(); planned && sample.length < MOST_SAMPLED; planned = generator.next()) {
    const { slots, composed } = planned;
    const { request, attributes } = composed;
    const aPost =
      Number(attributes.words ?? USUAL_WORDS) * TOKENS_A_WORD + (request.schema ? TOKENS_AROUND_A_LISTED_POST : 0);
    sample.push({ request, replyTokens: aPost * slots.length });
    posts += slots.length;
    for (const slot of slots) {
      // The second post of a pair is asked for only once the first is there.
      generator.schedule.settle(slot, { ...slot, outcome: 'accepted', text: 'The first post of the pair.' });
    }
  }
  return estimate(model, sample, Math.ceil((generator.schedule.wanted * sample.length) / (posts || 1)));
}

/** Scales a sample of a run's requests up to all of them. */
export function estimate(model: Model, sample: readonly SampledRequest[], requests: number): Estimate {
  const scaled = (values: number[]): number => Math.round((sum(values) / Math.max(1, sample.length)) * requests);
  const texts = sample
    .map(({ request }) => request.messages.map(({ content }) => content).join('\n') + (request.opening ?? ''))
    .sort();
  const input = scaled(texts.map((text) => text.length / CHARACTERS_A_TOKEN));
  const unshared = scaled(texts.map((text, at) => lengthAfterPrefix(text, texts[at - 1] ?? '') / CHARACTERS_A_TOKEN));
  const output = scaled(sample.map(({ request, replyTokens }) => Math.min(replyTokens, request.maxTokens)));
  const { name, price, rates, batched } = model;
  return {
    model: name,
    requests,
    inputTokens: input,
    outputTokens: output,
    cost: price ? costOf({ input, output }, price) / (batched ? 2 : 1) : null,
    seconds: rates ? Math.round(unshared / rates.input + output / rates.output) : null,
    prompts: sample.slice(0, PROMPTS_SHOWN).map(({ request: { messages, opening } }) => ({ messages, opening })),
  };
}

function lengthAfterPrefix(text: string, other: string): number {
  let shared = 0;
  while (shared < text.length && text[shared] === other[shared]) shared++;
  return text.length - shared;
}
