import { z } from 'zod';
import { batches } from '../base/collections.js';
import { digest } from '../base/digest.js';
import { Failure } from '../base/errors.js';
import { Random } from '../base/random.js';
import { readYaml, resourcePath } from '../base/resources.js';
import type { Work } from '../base/work.js';
import { labelsOf, type Scheme } from '../corpus/scheme.js';
import type { Model } from '../providers/model.js';
import type { Message, ModelReply, ModelRequest, Notebook } from '../providers/provider.js';
import { type Estimate, estimate, MOST_SAMPLED } from './estimate.js';
import { excerpt } from './examples.js';
import { schemeValues, Wording } from './prompt.js';
import type { Judge, Opinion } from './relabeller.js';
import { labelNamed, withoutReasoning } from './reply-text.js';

export interface Verdict {
  /** Null when the judge declined, was filtered or named no single label. */
  readonly label: string | null;
  /** In the order of the scheme's labels. A server's model gives all of it to one. */
  readonly probabilities: readonly number[] | null;
}

export interface JudgeSettings {
  readonly seed: number;
  readonly temperature?: number;
  readonly maxTokens?: number;
}

const judgeFile = z.strictObject({ description: z.string(), system: z.string(), user: z.string() });
const LONGEST_TEXT = { builtIn: { words: 250, characters: 2000 }, server: { words: 1500, characters: 12_000 } };
const ANSWER_TOKENS = { builtIn: 8, server: 256 };
const TOKENS_A_VERDICT = 3;
const NO_VERDICT: Verdict = { label: null, probabilities: null };

/** A language model that labels posts from the scheme's definitions alone. Each verdict is stored, and asked for once. */
export class ModelJudge implements Judge {
  readonly #wording: Wording;
  readonly #preamble: Message[];

  constructor(
    private readonly model: Model,
    readonly scheme: Scheme,
    private readonly settings: JudgeSettings,
    private readonly notebook: Notebook,
  ) {
    const path = resourcePath('prompts/judges', 'label');
    this.#wording = new Wording(readYaml(path, judgeFile), ['task', 'labels', 'text'], path);
    // A small model gives nearly every post one label, unless it has first seen each label as an answer.
    const shown = (model.builtIn ? scheme.labels : []).flatMap(({ name, definition }): Message[] => [
      this.#fill(definition).at(-1)!,
      { role: 'assistant', content: name },
    ]);
    this.#preamble = [...this.#fill('').slice(0, -1), ...shown];
  }

  #fill(text: string): Message[] {
    return this.#wording.fill({ ...schemeValues(this.scheme), text: JSON.stringify(text) });
  }

  #request(text: string): ModelRequest {
    const kind = this.model.builtIn ? 'builtIn' : 'server';
    const { seed, temperature, maxTokens = ANSWER_TOKENS[kind] } = this.settings;
    const key = this.#keyOf(text);
    return {
      key,
      messages: [...this.#preamble, this.#fill(excerpt(text, LONGEST_TEXT[kind])).at(-1)!],
      seed: new Random(seed, key).below(2 ** 31),
      temperature,
      maxTokens,
      choices: labelsOf(this.scheme),
    };
  }

  /** What judging `total` posts would take, going by the first of them. */
  estimate(texts: Iterable<string>, total: number): Estimate {
    const [first = []] = batches(texts, MOST_SAMPLED);
    const sample = first.map((text) => ({ request: this.#request(text), replyTokens: TOKENS_A_VERDICT }));
    return estimate(this.model, sample, total);
  }

  async verdicts(texts: readonly string[], work: Work): Promise<Verdict[]> {
    // An answer that was cut off is stored under its limit, so that a higher limit asks again.
    const cutOff = (key: string): string => `${key} within ${this.settings.maxTokens}`;
    const stored = (text: string): Verdict | undefined =>
      this.notebook.get(this.#keyOf(text)) ?? this.notebook.get(cutOff(this.#keyOf(text)));
    const unjudged = [...new Set(texts)].filter((text) => !stored(text));
    const total = unjudged.length;
    let asked = 0;
    let done = 0;
    let problem: string | undefined;
    const next = (): ModelRequest | undefined => (asked < total ? this.#request(unjudged[asked++]!) : undefined);
    for await (const reply of this.model.replies(next, work)) {
      if (reply.status === 'failed') problem = reply.problem;
      else this.notebook.put(reply.status === 'truncated' ? cutOff(reply.key) : reply.key, this.#read(reply));
      work.emit({ type: 'progress', task: 'Judging', done: ++done, total, unit: 'posts' });
    }
    const carryOn = 'the same command: stored verdicts are kept.';
    if (this.model.capReached)
      throw new Failure(`The spend cap has no room for more. Raise --max-cost and run ${carryOn}`);
    if (problem) throw new Failure(`Some posts got no verdict: ${problem}. Run ${carryOn}`);
    return texts.map((text) => stored(text)!);
  }

  async predict(texts: readonly string[], work: Work): Promise<Opinion[]> {
    const verdicts = await this.verdicts(texts, work);
    return verdicts.map(({ label, probabilities }) => ({
      label,
      confidence: probabilities && Math.max(...probabilities),
    }));
  }

  #keyOf(text: string): string {
    return `verdict-${digest([this.model.name, this.scheme.name, text])}`;
  }

  #read({ status, text, probabilities }: ModelReply): Verdict {
    const label = status === 'complete' ? labelIn(withoutReasoning(text), this.scheme) : undefined;
    if (label === undefined) return NO_VERDICT;
    return { label, probabilities: probabilities ?? labelsOf(this.scheme).map((name) => Number(name === label)) };
  }
}

/** The label that an answer gives on its first or last line, alone or after a colon. A mere mention is not an answer. */
function labelIn(answer: string, scheme: Scheme): string | undefined {
  const lines = answer.split('\n').filter((line) => /[\p{L}\p{N}]/u.test(line));
  const candidates = [lines[0] ?? '', lines.at(-1) ?? ''].flatMap((line) => [line, line.split(/:|\bis\b/).at(-1)!]);
  return candidates.map((candidate) => labelNamed(candidate, scheme)).find((label) => label !== undefined);
}
