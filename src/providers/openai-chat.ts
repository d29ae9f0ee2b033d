import { z } from 'zod';
import { type Complaint, Setback } from './faults.js';
import type { ModelReply, ModelRequest, ReplyStatus } from './provider.js';

/** Fields that help where they work, and that some servers or models reject. */
const DISPENSABLE = ['store', 'seed', 'response_format'];

/** Writes chat requests for one server, and learns from its complaints which fields it takes. */
export class ChatDialect {
  readonly #rejected = new Set<string>();
  readonly #capFields: readonly [string, string];

  constructor(
    private readonly model: string,
    address: string,
  ) {
    // Other servers may ignore the newer name without a word, and then nothing would limit the reply.
    const hosted = /(^|\.)(openai|azure)\.com$/.test(new URL(address).hostname);
    this.#capFields = hosted ? ['max_completion_tokens', 'max_tokens'] : ['max_tokens', 'max_completion_tokens'];
  }

  body({ messages, seed, maxTokens, temperature, schema, choices }: ModelRequest): Record<string, unknown> {
    const [usual, other] = this.#capFields;
    const body: Record<string, unknown> = {
      model: this.model,
      messages,
      [this.#rejected.has(usual) ? other : usual]: maxTokens,
      temperature: temperature ?? (choices && !this.#rejected.has('temperature') ? 0 : undefined),
      seed,
      store: false,
      response_format: schema && { type: 'json_schema', json_schema: { name: 'reply', strict: true, schema } },
    };
    for (const field of DISPENSABLE) if (this.#rejected.has(field)) body[field] = undefined;
    return body;
  }

  /** True if the complaint is about a field that `body` now leaves out. What the user set is never left out. */
  adapt({ status, param, message }: Complaint, sent: Record<string, unknown>, request: ModelRequest): boolean {
    if (status !== 400 && status !== 422) return false;
    const optional = [...DISPENSABLE, ...(request.temperature === undefined ? ['temperature'] : [])];
    const named = (field: string): boolean => param === field || (!param && new RegExp(`\\b${field}\\b`).test(message));
    const [usual, other] = this.#capFields;
    const field = [...optional.filter(named), ...(message.includes(other) ? [usual] : [])].find(
      (name) => sent[name] !== undefined,
    );
    if (field) this.#rejected.add(field);
    return field !== undefined;
  }
}

const text = z.string().nullish();
const completion = z.object({
  choices: z.tuple(
    [z.object({ finish_reason: text, message: z.object({ content: text, refusal: text }).nullish() })],
    z.unknown(),
  ),
  usage: z
    .object({ prompt_tokens: z.number().min(0), completion_tokens: z.number().min(0) })
    .optional()
    .catch(undefined),
});

const STATUSES: ReadonlyMap<unknown, ReplyStatus> = new Map([
  ['stop', 'complete'],
  ['length', 'truncated'],
  ['content_filter', 'filtered'],
]);

export function readCompletion(key: string, body: unknown): ModelReply {
  const parsed = completion.safeParse(body);
  if (!parsed.success) throw new Setback('sent a reply that is not a chat completion', 'lost');
  const [{ finish_reason, message }] = parsed.data.choices;
  const usage = parsed.data.usage && {
    input: parsed.data.usage.prompt_tokens,
    output: parsed.data.usage.completion_tokens,
  };
  if (message?.refusal) return { key, status: 'refused', text: message.refusal, usage };
  const status = STATUSES.get(finish_reason);
  if (!status) return { key, status: 'failed', text: '', usage, problem: 'the reply ended for an unknown reason' };
  return { key, status, text: status === 'filtered' ? '' : (message?.content ?? ''), usage };
}

/** The reply to a prompt that a content filter turned away, if that is what the complaint says. */
export function blockedReply(key: string, { code }: Complaint): ModelReply | undefined {
  const blocked = ['content_filter', 'content_policy_violation', 'invalid_prompt'].includes(code);
  return blocked ? { key, status: 'filtered', text: '', usage: { input: 0, output: 0 } } : undefined;
}
