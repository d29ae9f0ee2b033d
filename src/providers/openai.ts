import OpenAI from 'openai';
import { sum } from '../base/collections.js';
import { Failure } from '../base/errors.js';
import { isOwnServer, OPENAI_URL, openaiKeyFor } from './addresses.js';
import { complaintOf } from './faults.js';
import { fetchFrom } from './http.js';
import { blockedReply, ChatDialect, readCompletion } from './openai-chat.js';
import type { ModelReply, ModelRequest, Provider } from './provider.js';
import { type Server, ServerPool, type ServerSettings } from './server-pool.js';

const DEFAULT_CONCURRENCY = 8;
const TYPICAL_TOKENS_A_SECOND = 50;
const A_DAY_MS = 86_400_000;

export const OPENAI_ADVICE = 'Check the address and that the server is running, then run the same command.';

/** A client that sends nothing from the environment to a server that it was not meant for. */
export function openaiClient(address: string): OpenAI {
  const key = openaiKeyFor(address);
  if (!key && address === OPENAI_URL) {
    throw new Failure('OpenAI needs a key. Set OPENAI_API_KEY, or leave out --model to use the built-in model.');
  }
  if (key && !/^[!-~]+$/.test(key))
    throw new Failure('OPENAI_API_KEY holds a character that no key has. Set it again.');
  return new OpenAI({
    baseURL: address,
    apiKey: key ?? 'none',
    // The library also reads an organisation, a project and extra headers from the environment.
    fetch: fetchFrom(address, { anonymous: !isOwnServer(address) }),
    maxRetries: 0,
    timeout: A_DAY_MS,
    // Its debug log would print prompts.
    logLevel: 'off',
  });
}

export function openOpenaiProvider(model: string, settings: ServerSettings): Provider {
  const { addresses, concurrency = DEFAULT_CONCURRENCY } = settings;
  const lanes = concurrency * addresses.length;
  return {
    rates: { input: 100 * TYPICAL_TOKENS_A_SECOND * lanes, output: TYPICAL_TOKENS_A_SECOND * lanes },
    async *replies(next, work): AsyncGenerator<ModelReply> {
      const servers = addresses.map((address) => chatServer(model, address));
      yield* new ServerPool(servers, { ...settings, concurrency }).replies(next, work);
    },
  };
}

function chatServer(model: string, address: string): Server {
  const client = openaiClient(address);
  const dialect = new ChatDialect(model, address);
  const send: Server['send'] = async (request, signal, pause): Promise<ModelReply> => {
    const body = dialect.body(request);
    try {
      const call = client.chat.completions.create(body as unknown as OpenAI.ChatCompletionCreateParams, { signal });
      const response = await call.asResponse();
      pause(waitForRateLimit(response.headers, request));
      return readCompletion(request.key, await response.json());
    } catch (error) {
      const complaint = complaintOf(error);
      if (complaint && dialect.adapt(complaint, body, request)) return send(request, signal, pause);
      const blocked = complaint && blockedReply(request.key, complaint);
      if (blocked) return blocked;
      throw error;
    }
  };
  return { address, key: openaiKeyFor(address), advice: OPENAI_ADVICE, send };
}

const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** How long until the server's rate limit has room for another request like this one. */
function waitForRateLimit(headers: Headers, { maxTokens }: ModelRequest): number {
  const waitFor = (resource: string, needed: number): number => {
    if (!(Number(headers.get(`x-ratelimit-remaining-${resource}`) ?? Infinity) < needed)) return 0;
    const parts = headers.get(`x-ratelimit-reset-${resource}`)?.matchAll(/([\d.]+)(ms|s|m|h)/g) ?? [];
    return sum([...parts].map(([, amount, unit]) => Number(amount) * UNIT_MS[unit!]!)) || 0;
  };
  return Math.max(waitFor('requests', 1), waitFor('tokens', maxTokens));
}
