import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Ollama } from 'ollama';
import { cachePath } from '#dist/base/paths.js';
import type { ModelFiles } from '#dist/neural/hub.js';
import { freePort } from './free-port.js';

const CHAT_TEMPLATE =
  '{{ range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}<|im_start|>assistant\n';
const START_TRIES = 300;

export interface OllamaServer {
  readonly client: Ollama;
  /** The imported model's name there. */
  readonly model: string;
  readonly version: string;
}

/** Runs `use` against a private server of the Ollama named by `BENCH_OLLAMA`, holding a SmolLM2 model as Q4_K_M. */
export async function withOllama<Result>(
  files: ModelFiles,
  parallel: number,
  scratch: string,
  use: (server: OllamaServer) => Promise<Result>,
): Promise<Result> {
  const program = process.env.BENCH_OLLAMA ?? 'ollama';
  const host = `127.0.0.1:${await freePort()}`;
  // The import takes a minute, so it is kept between runs.
  const settings = {
    OLLAMA_HOST: host,
    OLLAMA_MODELS: cachePath('bench', 'ollama'),
    OLLAMA_NUM_PARALLEL: String(parallel),
  };
  const env = { ...process.env, ...settings, HOME: scratch };
  const server = spawn(program, ['serve'], { env, stdio: 'ignore' });
  await once(server, 'spawn');
  const exited = once(server, 'exit');
  try {
    const client = new Ollama({ host });
    const version = await versionOnceUp(client);
    const model = `${files.revision.slice(0, 12)}:q4_K_M`;
    if (!(await client.list()).models.some(({ name }) => name === model)) {
      // Ollama refuses the hub cache's symbolic links.
      const folder = join(scratch, 'import');
      mkdirSync(folder);
      for (const file of readdirSync(files.folder)) copyFileSync(join(files.folder, file), join(folder, file));
      writeFileSync(join(folder, 'Modelfile'), `FROM .\nTEMPLATE """${CHAT_TEMPLATE}"""\nPARAMETER stop <|im_end|>\n`);
      await promisify(execFile)(program, ['create', model, '--quantize', 'q4_K_M'], {
        env,
        cwd: folder,
        maxBuffer: Infinity,
      });
    }
    return await use({ client, model, version });
  } finally {
    server.kill();
    await exited;
  }
}

async function versionOnceUp(client: Ollama): Promise<string> {
  for (let tries = 1; ; tries++) {
    try {
      return (await client.version()).version;
    } catch (error) {
      if (tries === START_TRIES) throw error;
      await setTimeout(100);
    }
  }
}
