import { availableParallelism } from 'node:os';
import { sum } from '../base/collections.js';
import { packagePath } from '../base/paths.js';
import type { Work } from '../base/work.js';
import { Host } from '../neural/host.js';
import { fetchModel, type ModelFiles, modelOnDisk } from '../neural/hub.js';
import { sizeOf, Weights } from '../neural/safetensors.js';
import { inParallel } from './in-parallel.js';
import type { ModelReply, ModelRequest, NextRequest, Provider, ProviderSettings, TokenRates } from './provider.js';

export const LOCAL_MODEL_TYPES = ['llama', 'mistral', 'qwen2', 'qwen3', 't5'];

/** Past a dozen rows the matrix products gain little, and a wider batch only takes more memory. */
const DEFAULT_BATCH = 16;
/** A model stays loaded between calls that follow closely, and then gives its memory back. */
const LINGER_MS = 3000;
/** Parameters times tokens, for one core in one second. */
const CORE_SPEED = { input: 170e9, output: 130e9 };

/** The built-in provider: a Llama-like or T5 model on ONNX Runtime, in a child process. */
export function openLocalProvider(nameOrFolder: string, settings: ProviderSettings): Provider {
  return new LocalProvider(nameOrFolder, settings.concurrency ?? DEFAULT_BATCH);
}

class LocalProvider implements Provider {
  revision: string | undefined;
  readonly #name: string;
  readonly #batch: number;
  readonly #host = new Host<typeof import('../neural/decoder/service.js')>(
    packagePath('dist/neural/decoder/service.js'),
  );
  #model: Promise<ModelFiles> | undefined;
  #callers = 0;
  #linger: NodeJS.Timeout | undefined;

  constructor(name: string, batch: number) {
    this.#name = name;
    this.#batch = batch;
  }

  get rates(): TokenRates | undefined {
    const parameters = parameterCount(this.#name);
    if (!parameters) return undefined;
    // Threads beyond the first few wait on memory.
    const cores = availableParallelism() ** 0.8;
    return { input: (cores * CORE_SPEED.input) / parameters, output: (cores * CORE_SPEED.output) / parameters };
  }

  async *replies(next: NextRequest, work: Work): AsyncGenerator<ModelReply> {
    clearTimeout(this.#linger);
    this.#callers++;
    let finished = false;
    try {
      yield* inParallel(
        next,
        this.#batch,
        (request, signal) => this.#answer(request, { signal, emit: (event) => work.emit(event) }),
        work,
      );
      finished = true;
    } finally {
      if (--this.#callers === 0) {
        if (finished) this.#linger = setTimeout(() => this.#unload(), LINGER_MS).unref();
        else this.#unload();
      }
    }
  }

  async #answer(request: ModelRequest, work: Work): Promise<ModelReply> {
    this.#model ??= fetchModel(this.#name, LOCAL_MODEL_TYPES, work);
    const model = await this.#model;
    this.revision = model.revision;
    return { key: request.key, ...(await this.#host.call('reply', { model, request }, work)) };
  }

  #unload(): void {
    this.#host.close();
    this.#model = undefined;
  }
}

/** Counted from the weights or, before they are downloaded, read from a name such as `SmolLM2-1.7B-Instruct`. */
function parameterCount(name: string): number | undefined {
  try {
    const model = modelOnDisk(name);
    if (model) return sum([...Weights.of(model).values()].map(({ shape }) => sizeOf(shape)));
  } catch {
    // The first request mends a damaged model, or says what is wrong with it.
  }
  const [, count, unit] = /[-_](\d+(?:\.\d+)?)([mb])\b/i.exec(name) ?? [];
  return unit ? Number(count) * (unit.toLowerCase() === 'b' ? 1e9 : 1e6) : undefined;
}
