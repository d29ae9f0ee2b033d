import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { codeOf, Failure, messageOf } from '../base/errors.js';
import { packagePath } from '../base/paths.js';
import { readYaml } from '../base/resources.js';
import type { Work } from '../base/work.js';

const entry = z.strictObject({
  description: z.string(),
  credit: z.string(),
  licence: z.string(),
  scheme: z.string(),
  /** Nothing is kept of any other column. */
  columns: z.strictObject({ text: z.array(z.string()).min(1), label: z.string(), group: z.string().optional() }),
  files: z
    .array(
      z.strictObject({
        url: z.url({ protocol: /^https?$/ }),
        sha256: z.hash('sha256'),
        part: z.enum(['train', 'dev', 'test']).optional(),
      }),
    )
    .min(1),
});

export type CatalogueEntry = z.output<typeof entry>;

export function loadCatalogue(path = packagePath('datasets', 'catalogue.yaml')): Map<string, CatalogueEntry> {
  return new Map(Object.entries(readYaml(path, z.record(z.string(), entry))));
}

/** A download failed for want of a network or a server, and not because of what it held. */
export class Unreachable extends Failure {
  override name = 'Unreachable';
}

const LONGEST_SILENCE_MS = 20_000;
const LARGEST_DOWNLOAD_BYTES = 2e9;

async function* bytesAt(url: string, work: Work): AsyncGenerator<Uint8Array> {
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(new Error('it does not answer')), LONGEST_SILENCE_MS);
  try {
    const response = await fetch(url, { signal: AbortSignal.any([work.signal, silence.signal]) });
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    for await (const bytes of response.body) {
      timer.refresh();
      yield bytes;
    }
  } catch (error) {
    work.signal.throwIfAborted();
    const reason = (error instanceof Error && codeOf(error.cause)) || messageOf(error);
    throw new Unreachable(
      `Cannot download from ${new URL(url).host} (${reason}). Check the network, or get ${url} another way and run \`understudy import\` on it.`,
    );
  } finally {
    clearTimeout(timer);
    silence.abort();
  }
}

export async function download(
  { url, sha256 }: CatalogueEntry['files'][number],
  path: string,
  work: Work,
): Promise<void> {
  const hash = createHash('sha256');
  async function* watched(): AsyncGenerator<Uint8Array> {
    let received = 0;
    for await (const bytes of bytesAt(url, work)) {
      received += bytes.length;
      if (received > LARGEST_DOWNLOAD_BYTES) throw new Failure(`${url} is over the limit of 2 GB for a download.`);
      hash.update(bytes);
      work.emit({ type: 'progress', task: 'Downloading', done: received / 1000, unit: 'kB' });
      yield bytes;
    }
  }
  await pipeline(watched, createWriteStream(path, { mode: 0o600 }));
  if (hash.digest('hex') === sha256.toLowerCase()) return;
  throw new Failure(
    `What came from ${url} does not have the catalogue's SHA-256, and was not kept. Try again, and check that no proxy or login page is in the way.`,
  );
}
