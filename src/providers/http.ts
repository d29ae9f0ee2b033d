import { Agent, type Dispatcher, EnvHttpProxyAgent } from 'undici';
import { isLoopback } from './addresses.js';

/** The retry loop has its own, longer patience than these defaults of five minutes. */
const NO_TIMEOUTS = { headersTimeout: 0, bodyTimeout: 0 };

let direct: Dispatcher | undefined;
let proxied: Dispatcher | undefined;

function dispatcherFor(address: string): Dispatcher {
  if (isLoopback(address)) {
    direct ??= new Agent(NO_TIMEOUTS);
    return direct;
  }
  proxied ??= new EnvHttpProxyAgent(NO_TIMEOUTS);
  return proxied;
}

export interface HttpReply {
  readonly status: number;
  readonly headers: Readonly<Record<string, string | string[] | undefined>>;
  readonly body: string;
}

/** A server answered, but not with a success. */
export class HttpError extends Error {
  constructor(readonly reply: HttpReply) {
    super(`HTTP ${reply.status}`);
  }
}

export interface FetchSettings {
  readonly signal?: AbortSignal;
  /** Sends none of the library's headers. */
  readonly anonymous?: boolean;
}

/**
 * The `fetch` that both client libraries are given. It follows no redirect, so a prompt or key reaches only the server
 * named, and it throws an HttpError itself, so that one piece of code reads every server's errors.
 */
export function fetchFrom(address: string, { signal, anonymous }: FetchSettings): typeof fetch {
  const dispatcher = dispatcherFor(address);
  const send = async (url: string | URL | Request, init: RequestInit = {}): Promise<Response> => {
    const { origin, pathname, search } = new URL(String(url));
    const { body, type } = await encoded(init.body);
    const headers = anonymous
      ? {}
      : Object.fromEntries(init.headers instanceof Headers ? init.headers : new Headers(init.headers));
    const response = await dispatcher.request({
      origin,
      path: pathname + search,
      method: init.method ?? 'GET',
      headers: { 'content-type': type, ...headers },
      body,
      signal: signal ?? init.signal,
    });
    const reply = { status: response.statusCode, headers: response.headers, body: await response.body.text() };
    if (reply.status >= 300) throw new HttpError(reply);
    // The body is already read. Putting it back in a stream would take a tenth of a call's CPU time.
    return Object.assign(new Response(null, { headers: reply.headers as Record<string, string> }), {
      text: async () => reply.body,
      json: async () => JSON.parse(reply.body),
    });
  };
  // OpenAI's client looks here to learn that uploads will work.
  return Object.assign(send, { Response });
}

/** A body is JSON, or else the form of a file upload. */
async function encoded(body: RequestInit['body']): Promise<{ body?: string | Buffer; type?: string }> {
  if (!body) return {};
  if (typeof body === 'string') return { body, type: 'application/json' };
  const form = new Response(body);
  return { type: form.headers.get('content-type')!, body: Buffer.from(await form.arrayBuffer()) };
}
