import { z } from 'zod';
import { codeOf, Failure } from '../base/errors.js';
import { HttpError, type HttpReply } from './http.js';
import type { ModelRequest } from './provider.js';

/** A try that went wrong in a way that may pass. */
export class Setback extends Error {
  constructor(
    message: string,
    /** `busy` is a rate limit. A `lost` call may have been answered, and so billed. */
    readonly kind: 'busy' | 'unreachable' | 'broken' | 'lost',
    readonly waitMs?: number,
  ) {
    super(message);
  }
}

const loose = z
  .unknown()
  .optional()
  .transform((value) => (value === undefined || value === null ? '' : String(value)));
const errorFields = z.object({ message: loose, code: loose, type: loose, param: loose });
const errorBody = z.union([
  z.object({ error: z.string() }).transform(({ error }) => errorFields.parse({ message: error })),
  z.object({ error: errorFields }).transform(({ error }) => error),
  errorFields,
]);

export type Complaint = z.output<typeof errorFields> & { readonly status: number };

/** Reads the error bodies of OpenAI, Azure, vLLM, llama.cpp and Ollama. */
export function complaintIn({ status, body }: Pick<HttpReply, 'status' | 'body'>): Complaint {
  try {
    return { status, ...errorBody.parse(JSON.parse(body)) };
  } catch {
    return { status, ...errorFields.parse({}) };
  }
}

/** Client libraries wrap what their `fetch` throws. */
function rootOf(error: unknown): unknown {
  return error instanceof Error && error.cause && !(error instanceof Failure) ? rootOf(error.cause) : error;
}

export function complaintOf(error: unknown): Complaint | undefined {
  const root = rootOf(error);
  return root instanceof HttpError ? complaintIn(root.reply) : undefined;
}

export interface FaultContext {
  readonly address: string;
  readonly request?: ModelRequest;
  readonly key?: string;
}

const NOT_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$|CERT|SSL/;
const OUT_OF_CREDIT = /insufficient_quota|credit_balance_exhausted|(spend|usage)_limit_exceeded/;
const TOO_LONG = /context[_ ](length|size|window)|maximum context/i;

/** Sorts whatever a call threw into what may pass and what the user must mend. */
export function faultOf(error: unknown, context: FaultContext): Setback | Failure {
  const root = rootOf(error);
  if (root instanceof Failure || root instanceof Setback) return root;
  if (root instanceof HttpError) return httpFault(complaintIn(root.reply), context, retryAfterMs(root.reply));
  const code = codeOf(root);
  if (code && NOT_CONNECTED.test(code)) return new Setback(`cannot be reached (${code})`, 'unreachable');
  // The error's own message is left out, since a JSON parser quotes what it read.
  return new Setback(code ? `dropped the connection (${code})` : 'sent a reply that cannot be read', 'lost');
}

export function httpFault(complaint: Complaint, context: FaultContext, waitMs?: number): Setback | Failure {
  const { status, code, type, param, message } = complaint;
  const stop = (advice: string): Failure =>
    new Failure(`${context.address} answered HTTP ${status}${quoted(message, context)}. ${advice}`);
  if (status === 402 || OUT_OF_CREDIT.test(`${type} ${code}`)) {
    return stop("The account's quota is used up. Add credit or raise its limit, then run the same command.");
  }
  if (status === 429) return new Setback('keeps limiting the rate (HTTP 429)', 'busy', waitMs);
  if (TOO_LONG.test(`${type} ${code} ${message}`)) {
    return stop("The prompt does not fit the model's context. Lower --shots or --max-tokens, or use another model.");
  }
  if (status >= 500 || status === 408 || status === 409) {
    return new Setback(`answered HTTP ${status}${quoted(message, context)}`, 'broken', waitMs);
  }
  if (status === 401 || status === 403) {
    const advice = 'No key was sent. To give it one, set both OPENAI_BASE_URL and OPENAI_API_KEY.';
    return stop(context.key ? 'Check OPENAI_API_KEY, and that it may use this model.' : advice);
  }
  if (status < 400) return stop('Redirects are not followed: give the final address as --base-url.');
  if (status === 404) return stop('Check --model and --base-url. An OpenAI-compatible address usually ends in /v1.');
  return stop(
    param === 'temperature' ? 'This model takes no other --temperature.' : 'Check the model and its options.',
  );
}

function retryAfterMs({ headers }: HttpReply): number | undefined {
  const after = String(headers['retry-after']);
  const readings = [Number(headers['retry-after-ms']), Number(after) * 1000, Date.parse(after) - Date.now()];
  return readings.find((milliseconds) => milliseconds >= 0);
}

const LONGEST_QUOTE = 300;
const ECHOED_WORDS = 3;

/** A server's own words, unless they repeat the prompt, which may hold a real post. */
function quoted(message: string, { request, key }: FaultContext): string {
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const shown = (key ? message.replaceAll(key, '[key]') : message)
    .replace(/\bsk-\S+/g, '[key]')
    .slice(0, LONGEST_QUOTE);
  const prompt = wordsOf(request?.messages.map(({ content }) => content).join(' ') ?? '').join(' ');
  const words = wordsOf(shown);
  const echoes = words
    .slice(ECHOED_WORDS - 1)
    .some((_, start) => prompt.includes(words.slice(start, start + ECHOED_WORDS).join(' ')));
  return shown && !echoes ? ` ("${shown}")` : '';
}
