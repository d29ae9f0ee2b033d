import { createHash } from 'node:crypto';
import { createReadStream, existsSync, readFileSync, statSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Dispatcher, Response } from 'undici';
import { z } from 'zod';
import { codeOf, Failure, messageOf } from '../base/errors.js';
import type { Work } from '../base/work.js';

const MOST_FRUITLESS_TRIES = 3;
const RETRY_PAUSE_MS = 300;
const LONGEST_STALL_MS = 60_000;
const CHUNK_BYTES = 2 ** 22;
const SHA256_DIGITS = 64;

export const HUB_HASH = /^([0-9a-f]{40}|[0-9a-f]{64})$/;

export interface HubFile {
  readonly path: string;
  readonly size: number;
  readonly hash: string;
}

/** A fault that another try may get past. */
class Interruption extends Error {}

let dispatcher: Dispatcher | undefined;

const revisionSchema = z.object({ sha: z.string().regex(HUB_HASH) });
/** A gated model lists its hashes as stars, and then refuses the download. */
const listedHash = z.string().regex(/^[0-9a-f*]+$/);
const treeSchema = z.array(
  z.object({ path: z.string(), size: z.number(), oid: listedHash, lfs: z.object({ oid: listedHash }).nullish() }),
);

function hubHome(): string {
  const { HF_HOME, XDG_CACHE_HOME } = process.env;
  return HF_HOME || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'huggingface');
}

/** The folder where Python's clients keep this model too. */
export function hubCacheFolder(name: string): string {
  const { HF_HUB_CACHE, HUGGINGFACE_HUB_CACHE } = process.env;
  const root = HF_HUB_CACHE || HUGGINGFACE_HUB_CACHE || join(hubHome(), 'hub');
  return join(root.replace(/^~(?=\/)/, homedir()), `models--${name.replace('/', '--')}`);
}

export function isOffline(): boolean {
  return /^(1|on|yes|true)$/i.test(process.env.HF_HUB_OFFLINE || process.env.TRANSFORMERS_OFFLINE || '');
}

function endpoint(): string {
  return (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
}

function authorization(): Record<string, string> {
  const tokenFile = join(hubHome(), 'token');
  const token = (process.env.HF_TOKEN || (existsSync(tokenFile) ? readFileSync(tokenFile, 'utf8') : '')).trim();
  if (/[^!-~]/.test(token))
    throw new Failure('The Hugging Face token holds characters that no token has. Check HF_TOKEN.');
  return token ? { authorization: `Bearer ${token}` } : {};
}

async function request(name: string, path: string, { signal }: Work, headers = {}): Promise<Response> {
  const { EnvHttpProxyAgent, fetch } = await import('undici');
  dispatcher ??= new EnvHttpProxyAgent({ bodyTimeout: LONGEST_STALL_MS });
  // fetch drops the token when a redirect leaves the hub for its file store.
  const response = await fetch(`${endpoint()}/${path}`, {
    signal,
    dispatcher,
    headers: { ...authorization(), ...headers },
  });
  if (response.ok) return response;
  await response.body?.cancel();
  if (![401, 403, 404].includes(response.status)) throw new Interruption(`HTTP ${response.status}`);
  throw new Failure(
    `There is no folder "${name}", and the Hugging Face hub does not offer that model (HTTP ${response.status}). ` +
      'Check the name. For a private or gated model, accept its terms and set HF_TOKEN.',
  );
}

/** Tries again after a network fault, for as long as `bytesSoFar` keeps growing. */
async function persist<Result>(
  name: string,
  work: Work,
  attempt: () => Promise<Result>,
  bytesSoFar = (): number => 0,
): Promise<Result> {
  for (let fruitless = 0, most = bytesSoFar(); ; most = Math.max(most, bytesSoFar())) {
    try {
      return await attempt();
    } catch (error) {
      work.signal.throwIfAborted();
      // fetch reports network faults as TypeError; a proxy's sign-in page fails to parse.
      if (![Interruption, TypeError, SyntaxError, z.ZodError].some((kind) => error instanceof kind)) throw error;
      if (bytesSoFar() <= most && ++fruitless === MOST_FRUITLESS_TRIES) {
        const cause = error instanceof Interruption ? messageOf(error) : codeOf((error as Error).cause);
        throw new Failure(
          `Cannot download ${name} from the Hugging Face hub (${cause ?? 'no usable reply'}). ` +
            'Check the connection and HF_ENDPOINT, then repeat the command: the download resumes.',
        );
      }
      await setTimeout(RETRY_PAUSE_MS * fruitless, undefined, { signal: work.signal });
    }
  }
}

export function listHubFiles(
  name: string,
  revision: string,
  work: Work,
): Promise<{ commit: string; files: HubFile[] }> {
  const json = async (path: string): Promise<unknown> =>
    (await request(name, `api/models/${name}/${path}`, work)).json();
  return persist(name, work, async () => {
    const { sha: commit } = revisionSchema.parse(await json(`revision/${revision}`));
    const tree = treeSchema.parse(await json(`tree/${commit}?recursive=true`));
    return { commit, files: tree.map(({ path, size, oid, lfs }) => ({ path, size, hash: lfs?.oid ?? oid })) };
  });
}

/** The hub names a large file by its SHA-256, and a small one by its git object id. */
export async function hasHash(path: string, expected: string, work: Work): Promise<boolean> {
  const { size } = statSync(path);
  const hash = expected.length === SHA256_DIGITS ? createHash('sha256') : createHash('sha1').update(`blob ${size}\0`);
  let done = 0;
  for await (const chunk of createReadStream(path, { highWaterMark: CHUNK_BYTES })) {
    work.signal.throwIfAborted();
    hash.update(chunk);
    done += chunk.length;
    if (size <= CHUNK_BYTES) continue;
    work.emit({
      type: 'progress',
      task: "Checking the model's files",
      done: megabytes(done),
      total: megabytes(size),
      unit: 'MB',
    });
  }
  return hash.digest('hex') === expected;
}

/** Downloads a file, resuming any earlier try. `target` appears only once it is whole and checked. */
export async function download(name: string, commit: string, file: HubFile, target: string, work: Work): Promise<void> {
  // Not Python's own suffix: its locks are not ours, so the two must never append to one file.
  const partial = `${target}.understudy.incomplete`;
  const sizeSoFar = (): number => statSync(partial, { throwIfNoEntry: false })?.size ?? 0;

  async function fetchRest(): Promise<void> {
    const from = sizeSoFar();
    const range = from > 0 ? { range: `bytes=${from}-` } : {};
    const response = await request(name, `${name}/resolve/${commit}/${file.path}`, work, range);
    let done = response.status === 206 ? from : 0;
    const output = await open(partial, done > 0 ? 'a' : 'w');
    try {
      for await (const chunk of response.body ?? []) {
        await output.appendFile(chunk);
        const before = done;
        done += chunk.length;
        if (done > file.size) break;
        if (megabytes(done) === megabytes(before)) continue;
        const progress = { done: megabytes(done), total: megabytes(file.size), unit: 'MB', detail: file.path };
        work.emit({ type: 'progress', task: `Downloading ${name}`, ...progress });
      }
    } finally {
      await output.close();
    }
    if (done < file.size) throw new Interruption('the connection closed early');
  }

  async function attempt(): Promise<void> {
    if (!existsSync(partial) || sizeSoFar() < file.size) await fetchRest();
    if (await hasHash(partial, file.hash, work)) return rename(partial, target);
    await rm(partial);
    throw new Interruption(`${file.path} did not match its checksum`);
  }

  await persist(name, work, attempt, sizeSoFar);
}

export function megabytes(bytes: number): number {
  return Math.floor(bytes / 1e6);
}
