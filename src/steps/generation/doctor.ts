import { existsSync, statfsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { z } from 'zod';
import { formatTable } from '../../base/display.js';
import { Failure, Incomplete, UsageError } from '../../base/errors.js';
import { memoryBytes } from '../../base/memory.js';
import { cachePath } from '../../base/paths.js';
import type { Work } from '../../base/work.js';
import { DEFAULT_EMBEDDING_MODEL, embed } from '../../neural/encoder/embed.js';
import { findModel, modelOnDisk } from '../../neural/hub.js';
import { type Check, check, checkServers } from '../../providers/health.js';
import { parseModelName } from '../../providers/model-name.js';
import type { StepContext } from '../core/step.js';
import type { doctorOptions } from './index.js';

export interface DoctorResult {
  readonly healthy: boolean;
  readonly checks: readonly Check[];
}

const OLDEST_NODE = '26';
const GIGABYTE = 2 ** 30;
/** The built-in model takes about this much disk, with its prepared copy, and at most this much memory. */
const BUILT_IN_GIGABYTES = 6;
const FULL_DISK_GIGABYTES = 0.1;

export async function run(options: z.output<typeof doctorOptions>, context: StepContext): Promise<DoctorResult> {
  const model = parseModelName(options.model);
  if (model.kind === 'local' && options.baseUrl) {
    throw new UsageError('Say what kind of server --base-url is, with --model openai:NAME or --model ollama:NAME.');
  }
  const workspace = await check('Workspace', () => context.workspace.folder);
  const checks = [
    await check('Node', nodeVersion),
    workspace,
    ...(workspace.status === 'ok' ? [checkDisk('Disk for the workspace', context.workspace.folder)] : []),
    checkDisk('Disk for models', cachePath()),
    roomCheck('Memory', memoryBytes(), 'in all'),
    ...(model.kind === 'local' ? [await checkModel('Generator', model.id, context)] : []),
    await checkModel('Encoder', DEFAULT_EMBEDDING_MODEL, context, () =>
      embed(DEFAULT_EMBEDDING_MODEL, ['a test'], context),
    ),
    ...(await checkServers(model, options.baseUrl, context)),
  ];
  const problems = checks.filter(({ status }) => status === 'problem').map(({ name }) => name);
  const result = { healthy: problems.length === 0, checks };
  if (!result.healthy) throw new Incomplete(`These need mending: ${problems.join(', ')}.`, result);
  return result;
}

function nodeVersion(): string {
  const { node } = process.versions;
  if (node.localeCompare(OLDEST_NODE, 'en', { numeric: true }) >= 0) return node;
  throw new Failure(`${node} is too old. Install Node ${OLDEST_NODE} or later.`);
}

function roomCheck(name: string, bytes: number, what: string): Check {
  const gigabytes = bytes / GIGABYTE;
  const detail = `${gigabytes.toFixed(1)} GB ${what}`;
  if (gigabytes < FULL_DISK_GIGABYTES) return { name, status: 'problem', detail: `${detail}. Free some space.` };
  if (gigabytes >= BUILT_IN_GIGABYTES) return { name, status: 'ok', detail };
  return { name, status: 'note', detail: `${detail}; the built-in model can take ${BUILT_IN_GIGABYTES} GB` };
}

function checkDisk(name: string, folder: string): Check {
  let existing = resolve(folder);
  while (!existsSync(existing)) existing = dirname(existing);
  const { bavail, bsize } = statfsSync(existing);
  return roomCheck(name, bavail * bsize, 'free');
}

/** Downloads nothing. `tryOut` runs a model that is there, which also tests ONNX Runtime. */
async function checkModel(name: string, model: string, work: Work, tryOut?: () => Promise<unknown>): Promise<Check> {
  let missing: string | undefined;
  const found = await check(name, async () => {
    if (!modelOnDisk(model)) missing = 'is not downloaded yet';
    else if (!(await findModel(model, work))) missing = 'is damaged';
    else await tryOut?.();
    return `${model} ${tryOut ? 'runs' : 'is on disk'}`;
  });
  return missing ? { name, status: 'note', detail: `${model} ${missing}; its next use fetches it` } : found;
}

export function present({ checks }: DoctorResult): string {
  return formatTable(checks.map(({ status, name, detail }) => [status, name, detail]));
}
