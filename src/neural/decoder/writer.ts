import { z } from 'zod';
import { range, sum } from '../../base/collections.js';
import { Random } from '../../base/random.js';
import { indexOfLargest } from '../../stats/metrics.js';
import { sentenceSpans } from '../../text/sentences.js';
import { type ModelFiles, readModelJson } from '../hub.js';
import { Batcher } from './batcher.js';
import type { LanguageModel, Message, Prompt } from './engine.js';
import { sampleToken } from './sampling.js';

const DEFAULT_TEMPERATURE = 0.9;

/** The fields mean what they do in a provider's request. */
export interface Request {
  readonly messages: readonly Message[];
  readonly seed: number;
  readonly maxTokens: number;
  readonly temperature?: number;
  readonly enoughTokens?: number;
  readonly opening?: string;
  readonly choices?: readonly string[];
}

export interface Reply {
  readonly status: 'complete' | 'truncated' | 'failed';
  readonly text: string;
  readonly usage: { readonly input: number; readonly output: number };
  readonly probabilities?: readonly number[];
  readonly problem?: string;
}

const endsSchema = z.object({ eos_token_id: z.union([z.int(), z.array(z.int())]).nullish() });

/** Turns requests into replies. Requests that overlap in time share a batch. */
export class Writer {
  readonly #model: LanguageModel;
  readonly #batcher: Batcher;
  readonly #endTokens: number[];

  constructor(model: LanguageModel, files: ModelFiles) {
    this.#model = model;
    this.#batcher = new Batcher(model.engine);
    const { tokenizer } = model;
    const listed = ['generation_config.json', 'config.json'].flatMap(
      (file) => readModelJson(files, file, endsSchema).eos_token_id,
    );
    this.#endTokens = [tokenizer.id(tokenizer.special('eos') ?? ''), ...listed].filter((id) => typeof id === 'number');
  }

  reply(request: Request, signal: AbortSignal): Promise<Reply> {
    return request.choices?.length ? this.#choose(request, request.choices, signal) : this.#write(request, signal);
  }

  async #write(request: Request, signal: AbortSignal): Promise<Reply> {
    const { tokenizer, engine } = this.#model;
    const { temperature = DEFAULT_TEMPERATURE, enoughTokens = Infinity } = request;
    // A space belongs to the token after it, so the model has to write a trailing one itself.
    const opening = (request.opening ?? '').replace(/ +$/, '');
    const prompt = this.#model.prompt(request.messages, opening);
    if (this.#overflows(prompt)) return this.#tooLong(prompt);
    const maxTokens = Math.min(request.maxTokens, engine.contextTokens - prompt.tokens.length);
    const random = new Random(request.seed, 'reply');
    const written: number[] = [];
    const openingTokens = tokenizer.encode(opening);
    const openingLength = tokenizer.decode(openingTokens).length;
    const textSoFar = (): string => opening + tokenizer.decode([...openingTokens, ...written]).slice(openingLength);
    let enoughLength = Infinity;
    let whole: string | undefined;

    const choose = (logits: Float32Array): number | undefined => {
      const token = sampleToken(logits, written, temperature, random);
      written.push(token);
      if (this.#endTokens.includes(token)) whole = textSoFar();
      else if (written.length >= enoughTokens) {
        const text = textSoFar();
        enoughLength = Math.min(enoughLength, text.length);
        whole = upToSentenceEnd(text, enoughLength);
      }
      return whole === undefined && written.length < maxTokens ? token : undefined;
    };
    await this.#batcher.run(prompt, maxTokens, choose, signal);
    const usage = { input: lengthOf(prompt), output: written.length };
    return { status: whole === undefined ? 'truncated' : 'complete', text: whole ?? textSoFar(), usage };
  }

  /** Asks the model only where the choices' tokens part ways, which is usually once. */
  async #choose({ messages, opening = '' }: Request, choices: readonly string[], signal: AbortSignal): Promise<Reply> {
    const lead = /[\p{L}\p{N}:]$/u.test(opening) ? `${opening} ` : opening;
    const prompts = choices.map((choice) => this.#model.prompt(messages, lead + choice));
    const overlong = prompts.find((prompt) => this.#overflows(prompt));
    if (overlong) return this.#tooLong(overlong);
    const paths = prompts.map(({ tokens }) => [...tokens, ...this.#endTokens.slice(0, 1)]);
    const probabilities = choices.map(() => 0);

    const share = async (members: readonly number[], from: number, probability: number): Promise<void> => {
      const path = paths[members[0]!]!;
      let fork = from;
      while (fork < path.length && members.every((member) => paths[member]![fork] === path[fork])) fork++;
      if (fork === path.length) {
        for (const member of members) probabilities[member] = probability / members.length;
        return;
      }
      const branches = [...Map.groupBy(members, (member) => paths[member]![fork]!)];
      const scores = await this.#logitsOf(
        { ...prompts[0]!, tokens: path.slice(0, fork) },
        branches.map(([token]) => token),
        signal,
      );
      const odds = scores.map((score) => Math.exp(score - Math.max(...scores)));
      await Promise.all(
        branches.map(([, branch], index) => share(branch, fork, (probability * odds[index]!) / sum(odds))),
      );
    };
    await share(range(choices.length), 0, 1);
    const usage = { input: lengthOf(this.#model.prompt(messages, opening)), output: 1 };
    return { status: 'complete', text: lead + choices[indexOfLargest(probabilities)], usage, probabilities };
  }

  async #logitsOf(prompt: Prompt, tokens: readonly number[], signal: AbortSignal): Promise<number[]> {
    let scores: number[] = [];
    const keep = (logits: Float32Array): undefined => {
      scores = tokens.map((token) => logits[token]!);
    };
    await this.#batcher.run(prompt, 1, keep, signal);
    return scores;
  }

  #overflows({ source, tokens }: Prompt): boolean {
    return Math.max(source.length, tokens.length + 1) > this.#model.engine.contextTokens;
  }

  #tooLong(prompt: Prompt): Reply {
    const limit = this.#model.engine.contextTokens;
    const problem = `The prompt has ${lengthOf(prompt)} tokens and this model reads at most ${limit}. Shorten it, or use fewer examples.`;
    return { status: 'failed', text: '', usage: { input: 0, output: 0 }, problem };
  }
}

function lengthOf({ source, tokens }: Prompt): number {
  return source.length + tokens.length;
}

/** A sentence is known to have ended only once the next has begun. */
function upToSentenceEnd(text: string, leastLength: number): string | undefined {
  const last = sentenceSpans(text)
    .slice(0, -1)
    .find(({ end }) => end >= leastLength);
  return last && text.slice(0, last.end);
}
