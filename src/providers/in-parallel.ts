import { setMaxListeners } from 'node:events';
import pLimit from 'p-limit';
import type { Work } from '../base/work.js';
import type { ModelReply, ModelRequest, NextRequest } from './provider.js';

/** Answers one request. `signal` cancels it. */
export type Answer = (request: ModelRequest, signal: AbortSignal) => Promise<ModelReply>;

/**
 * Makes a provider's `replies` from a function that answers one request. After an error it starts nothing new, but
 * still yields the replies that are on their way, since they are paid for.
 */
export async function* inParallel(
  next: NextRequest,
  concurrency: number,
  answer: Answer,
  work: Work,
): AsyncGenerator<ModelReply> {
  const limit = pLimit(concurrency);
  const abandon = new AbortController();
  const signal = AbortSignal.any([work.signal, abandon.signal]);
  setMaxListeners(Infinity, signal);
  const arrived: ModelReply[] = [];
  const errors: unknown[] = [];
  let inFlight = 0;
  let wake = (): void => {};

  const start = async (request: ModelRequest): Promise<void> => {
    inFlight++;
    try {
      arrived.push(await limit(answer, request, signal));
    } catch (error) {
      errors.push(error);
    }
    inFlight--;
    wake();
  };

  try {
    while (true) {
      while (inFlight < concurrency && errors.length === 0 && !signal.aborted) {
        const request = next();
        if (!request) break;
        void start(request);
      }
      if (arrived.length > 0) yield arrived.shift()!;
      else if (inFlight === 0) break;
      else await new Promise<void>((resolve) => (wake = resolve));
    }
  } finally {
    abandon.abort();
  }
  work.signal.throwIfAborted();
  if (errors.length > 0) throw errors[0];
}
