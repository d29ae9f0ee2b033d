import { type ChatRequest, Ollama } from 'ollama';
import { z } from 'zod';
import { Failure } from '../base/errors.js';
import type { Work } from '../base/work.js';
import { complaintOf, faultOf, Setback } from './faults.js';
import { fetchFrom } from './http.js';
import { type ModelReply, type ModelRequest, mostPromptTokens, type Provider } from './provider.js';
import { type Server, ServerPool, type ServerSettings } from './server-pool.js';

const SMALLEST_CONTEXT = 4096;
const LOOK_UP_TIMEOUT_MS = 15_000;
const SAMPLING = { temperature: 0.8, top_k: 40, top_p: 0.9 };

export const OLLAMA_ADVICE = 'Start Ollama with `ollama serve`, or point OLLAMA_HOST or --base-url at it.';

/** A client for each call, because the library cannot cancel one call on its own. */
export function ollamaClient(address: string, signal: AbortSignal): Ollama {
  return new Ollama({ host: address, fetch: fetchFrom(address, { signal }) });
}

export interface OllamaModel {
  /** True if this server only forwards the model's calls to another. */
  readonly forwarded: boolean;
  readonly digest?: string;
}

export async function lookUp(model: string, address: string, signal: AbortSignal): Promise<OllamaModel> {
  const client = ollamaClient(address, signal);
  const shown = await client.show({ model }).catch((error: unknown) => {
    if (complaintOf(error)?.status !== 404) throw error;
    throw new Failure(`Ollama at ${address} has no model "${model}". Get it with \`ollama pull ${model}\`.`);
  });
  const { models } = await client.list();
  const listed = models.find(({ name }) => [model, `${model}:latest`].includes(name));
  const forwarded = [shown, listed].some((entry) => entry && ('remote_host' in entry || 'remote_model' in entry));
  return { forwarded, digest: listed?.digest };
}

/** Asks every server whether the name is an alias for a cloud model. One that cannot say is an error. */
export async function isForwarded(model: string, addresses: readonly string[], work: Work): Promise<boolean> {
  const ask = (address: string): Promise<OllamaModel> =>
    lookUp(model, address, AbortSignal.any([work.signal, AbortSignal.timeout(LOOK_UP_TIMEOUT_MS)])).catch((error) => {
      const fault = faultOf(error, { address });
      throw fault instanceof Failure ? fault : new Failure(`${address} ${fault.message}. ${OLLAMA_ADVICE}`);
    });
  return (await Promise.all(addresses.map(ask))).some(({ forwarded }) => forwarded);
}

export function openOllamaProvider(model: string, settings: ServerSettings): Provider {
  const { addresses, concurrency = 1 } = settings;
  let revision: string | undefined;
  const serverAt = (address: string): Server => {
    let found = false;
    let context = SMALLEST_CONTEXT;
    const send: Server['send'] = async (request, signal) => {
      if (!found) revision = (await lookUp(model, address, signal)).digest;
      found = true;
      // A new size reloads the model, so it only ever grows.
      while (context < mostPromptTokens(request) / 2 + request.maxTokens) context *= 2;
      return readChat(request, await ollamaClient(address, signal).chat(chatRequest(model, request, context)));
    };
    return { address, advice: OLLAMA_ADVICE, send };
  };
  return {
    rates: { input: 100 * addresses.length, output: 15 * addresses.length },
    get revision(): string | undefined {
      return revision;
    },
    replies: (next, work) => new ServerPool(addresses.map(serverAt), { ...settings, concurrency }).replies(next, work),
  };
}

function chatRequest(model: string, request: ModelRequest, context: number): ChatRequest & { stream: false } {
  const { messages, seed, maxTokens, schema, choices } = request;
  const temperature = request.temperature ?? (choices ? 0 : SAMPLING.temperature);
  return {
    model,
    messages: [...messages],
    stream: false,
    think: false,
    format: choices ? { type: 'string', enum: choices } : schema,
    options: { ...SAMPLING, temperature, seed, num_predict: maxTokens, num_ctx: context },
    // Otherwise a prompt that is too long silently loses its start. The library's types lack these two.
    ...{ truncate: false, shift: false },
  };
}

const chatResponse = z.object({
  message: z.object({ content: z.string() }),
  done: z.boolean(),
  done_reason: z.string().optional(),
  prompt_eval_count: z.number().default(0),
  eval_count: z.number().default(0),
});

function readChat({ key }: ModelRequest, body: unknown): ModelReply {
  const parsed = chatResponse.safeParse(body);
  if (!parsed.success) throw new Setback('sent a reply that is not a chat response', 'lost');
  const { message, done, done_reason, prompt_eval_count, eval_count } = parsed.data;
  const status = done && done_reason === 'stop' ? 'complete' : 'truncated';
  return { key, status, text: message.content, usage: { input: prompt_eval_count, output: eval_count } };
}
