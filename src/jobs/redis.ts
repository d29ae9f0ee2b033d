import { deserialize, serialize } from 'node:v8';
import { Redis } from 'ioredis';
import { Failure, messageOf, UsageError } from '../base/errors.js';

export const QUEUE_NAME = 'understudy';

/** What a queued job holds. Its shared data lies under the Redis key `sharedKey`. */
export interface QueuedJob {
  readonly kind: string;
  readonly sharedKey: string;
  readonly input: string;
}

export function pack(value: unknown): string {
  return serialize(value).toString('base64');
}

export function unpack<Value>(packed: string): Value {
  return deserialize(Buffer.from(packed, 'base64'));
}

export async function connect(url: string): Promise<Redis> {
  if (!/^rediss?:\/\//.test(url) || !URL.canParse(url))
    throw new UsageError('--queue takes a URL such as redis://localhost:6379.');
  const redis = new Redis(url, { lazyConnect: true, maxRetriesPerRequest: null });
  let cause: unknown;
  // Once connected, it reconnects by itself.
  redis.on('error', (error) => {
    cause = error;
  });
  try {
    await redis.connect();
    await redis.ping();
    return redis;
  } catch (error) {
    redis.disconnect();
    throw new Failure(
      `Cannot reach Redis at ${new URL(url).host} (${messageOf(cause ?? error)}). Start it, or check --queue.`,
    );
  }
}
