import { existsSync, readdirSync, readFileSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { link, mkdir, rename, rm, symlink, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { z } from 'zod';
import { digest } from '../base/digest.js';
import { Failure, UsageError } from '../base/errors.js';
import type { Work } from '../base/work.js';
import { exclusively, isSealed, seal, stampOf } from './cache-files.js';
import { download, HUB_HASH, type HubFile, hasHash, hubCacheFolder, isOffline, listHubFiles } from './hub-client.js';

const HUB_NAME = /^(\w[\w.-]*\/)?\w[\w.-]*$/;
const WEIGHTS = /^(model(-\d+-of-\d+)?\.safetensors|pytorch_model\.bin)$/;
/** Read only if there is nothing newer. DeBERTa is published in this form alone. */
export const TORCH_FILE = 'pytorch_model.bin';
/** In order of preference. */
const TOKENIZER_FILES = ['tokenizer.json', 'spm.model', 'vocab.txt'] as const;
const SHARD_INDEX = 'model.safetensors.index.json';
const SETTINGS = new Set([
  'config.json',
  'generation_config.json',
  ...TOKENIZER_FILES,
  'tokenizer_config.json',
  'special_tokens_map.json',
  'chat_template.jinja',
  'modules.json',
  'sentence_bert_config.json',
  'config_sentence_transformers.json',
  '1_Pooling/config.json',
  SHARD_INDEX,
]);

/** A pretrained model on disk. Plain data, so it can be sent to a child process. */
export interface ModelFiles {
  /** As the user gave it. */
  readonly name: string;
  readonly folder: string;
  /** Changes when the weights do. For a hub model it is the commit, and so the same on every machine. */
  readonly revision: string;
}

type ModelFolder = Pick<ModelFiles, 'name' | 'folder'>;

/**
 * Finds a model by folder or hub name, and downloads what is missing or damaged. A cached model needs no network.
 * A `model_type` outside `modelTypes` is refused before its weights are fetched.
 */
export async function fetchModel(name: string, modelTypes: readonly string[], work: Work): Promise<ModelFiles> {
  const model = (await findModel(name, work)) ?? (await downloadModel(name, modelTypes, work));
  requireType(model, modelTypes);
  return model;
}

/** The model, if it is a folder or is whole in the cache. Never uses the network. */
export async function findModel(name: string, work: Work): Promise<ModelFiles | undefined> {
  const model = modelOnDisk(name);
  if (!model || isFolder(name)) return model;
  for (const entry of readdirSync(model.folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (!entry.isSymbolicLink() || !isWanted(relative(model.folder, path))) continue;
    if (!(await isWhole(resolve(dirname(path), readlinkSync(path)), work))) return undefined;
  }
  return missingFile(model) ? undefined : model;
}

/** Where the model is, if it has been downloaded. Its files are not checked. */
export function modelOnDisk(name: string): ModelFiles | undefined {
  if (isFolder(name)) return folderModel(name);
  if (!HUB_NAME.test(name)) {
    throw new UsageError(`"${name}" is neither a model's folder nor a Hugging Face name such as owner/model.`);
  }
  const reference = join(hubCacheFolder(name), 'refs', 'main');
  const revision = existsSync(reference) ? readFileSync(reference, 'utf8').trim() : '';
  const folder = join(hubCacheFolder(name), 'snapshots', revision);
  return HUB_HASH.test(revision) && existsSync(folder) ? { name, folder, revision } : undefined;
}

/** Reads one of a model's JSON files. A missing file reads as `{}`, so the schema decides whether it is optional. */
export function readModelJson<Schema extends z.ZodType>(
  { name, folder }: ModelFolder,
  file: string,
  schema: Schema,
): z.output<Schema> {
  const path = join(folder, file);
  let value: unknown;
  try {
    value = existsSync(path) ? JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path))) : {};
  } catch {
    throw new Failure(`${path} is not JSON in UTF-8. Copy or download ${name} again.`);
  }
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new Failure(`The ${file} of ${name} has settings that cannot be run here:\n${z.prettifyError(parsed.error)}`);
}

export function modelType(model: ModelFolder): string {
  return readModelJson(model, 'config.json', z.object({ model_type: z.string() })).model_type;
}

/** The names of the files that hold a model's weights. */
export function weightFiles(model: ModelFolder): string[] {
  if (existsSync(join(model.folder, 'model.safetensors'))) return ['model.safetensors'];
  const indexSchema = z.object({ weight_map: z.record(z.string(), z.string().regex(WEIGHTS)).optional() });
  const shards = readModelJson(model, SHARD_INDEX, indexSchema).weight_map;
  if (shards) return [...new Set(Object.values(shards))];
  return [existsSync(join(model.folder, TORCH_FILE)) ? TORCH_FILE : 'model.safetensors'];
}

export function tokenizerFile({ folder }: ModelFolder): (typeof TOKENIZER_FILES)[number] {
  return TOKENIZER_FILES.find((file) => existsSync(join(folder, file))) ?? 'tokenizer.json';
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

function isWanted(path: string): boolean {
  return SETTINGS.has(path.replaceAll('\\', '/')) || WEIGHTS.test(path);
}

function missingFile(model: ModelFolder): string | undefined {
  return ['config.json', tokenizerFile(model), ...weightFiles(model)].find(
    (file) => !existsSync(join(model.folder, file)),
  );
}

function lacking(name: string, file: string): Failure {
  return new Failure(
    `${name} has no ${file}. A model needs config.json, tokenizer.json and safetensors weights, ` +
      'as save_pretrained in transformers writes them.',
  );
}

function requireType(model: ModelFolder, modelTypes: readonly string[]): void {
  const type = modelType(model);
  if (modelTypes.includes(type)) return;
  throw new UsageError(`${model.name} is a "${type}" model. Choose one of these types: ${modelTypes.join(', ')}.`);
}

function folderModel(name: string): ModelFiles {
  const model = { name, folder: realpathSync(name) };
  const missing = missingFile(model);
  if (missing) throw lacking(`The folder ${name}`, missing);
  return { ...model, revision: digest(weightFiles(model).map((file) => stampOf(join(model.folder, file)))) };
}

/** A blob is named by its hash, so it can be checked offline, whichever client fetched it. */
async function isWhole(blob: string, work: Work): Promise<boolean> {
  if (!existsSync(blob)) return false;
  if (isSealed(blob) || !HUB_HASH.test(basename(blob))) return true;
  if (!(await hasHash(blob, basename(blob), work))) return false;
  seal(blob);
  return true;
}

async function downloadModel(name: string, modelTypes: readonly string[], work: Work): Promise<ModelFiles> {
  if (isOffline()) {
    throw new Failure(
      `${name} is missing or damaged in the Hugging Face cache, and offline mode is on. ` +
        "Unset HF_HUB_OFFLINE to download it, or give the model's folder.",
    );
  }
  const cache = hubCacheFolder(name);
  return exclusively(cache, work, async () => {
    const { commit, files } = await listHubFiles(name, revisionToFetch(name), work);
    const model = { name, folder: join(cache, 'snapshots', commit), revision: commit };
    const settings = files.filter(({ path }) => SETTINGS.has(path));
    const weights = files.filter(({ path }) => WEIGHTS.test(path));
    if (weights.length === 0) throw lacking(name, 'model.safetensors');
    for (const file of settings) await cacheFile(model, file, work);
    for (const file of ['config.json', tokenizerFile(model)]) {
      if (!existsSync(join(model.folder, file))) throw lacking(name, file);
    }
    requireType(model, modelTypes);
    for (const file of weights) {
      const isOnlyChoice = weights.length === 1 && file.path === TORCH_FILE;
      if (isOnlyChoice || weightFiles(model).includes(file.path)) await cacheFile(model, file, work);
    }
    const reference = join(cache, 'refs', 'main');
    await mkdir(dirname(reference), { recursive: true });
    await writeFile(join(cache, 'main.incomplete'), commit);
    await rename(join(cache, 'main.incomplete'), reference);
    return model;
  });
}

/** A damaged model is mended at its own commit, so that results do not change with a repair. */
function revisionToFetch(name: string): string {
  const cached = modelOnDisk(name);
  const files = cached ? readdirSync(cached.folder) : [];
  return cached && files.includes(tokenizerFile(cached)) && files.some((file) => WEIGHTS.test(file))
    ? cached.revision
    : 'main';
}

async function cacheFile({ name, folder, revision }: ModelFiles, file: HubFile, work: Work): Promise<void> {
  const blob = resolve(hubCacheFolder(name), 'blobs', file.hash);
  const path = join(folder, file.path);
  if (!(await isWhole(blob, work))) {
    if (existsSync(blob))
      work.emit({ type: 'note', message: `The cached ${file.path} of ${name} is damaged; fetching it again.` });
    await mkdir(dirname(blob), { recursive: true });
    await download(name, revision, file, blob, work);
    seal(blob);
  }
  if (existsSync(path) && realpathSync(path) === realpathSync(blob)) return;
  await mkdir(dirname(path), { recursive: true });
  await rm(path, { force: true });
  // Windows allows symbolic links only to administrators and developers.
  await (process.platform === 'win32' ? link(blob, path) : symlink(relative(dirname(path), blob), path));
}
