import { UsageError } from '../base/errors.js';
import type { Work } from '../base/work.js';
import { isLoopback, OPENAI_URL, ollamaAddresses, openaiAddresses } from './addresses.js';
import { Budget } from './budget.js';
import { isCloudName, type ModelName, parseModelName } from './model-name.js';
import { FREE, listedPrice, type Price } from './prices.js';
import {
  type ModelReply,
  type ModelRequest,
  type NextRequest,
  type Notebook,
  OPEN_BATCHES,
  type Provider,
} from './provider.js';
import type { ServerSettings } from './server-pool.js';

export interface ModelSettings {
  readonly baseUrl?: readonly string[];
  readonly concurrency?: number;
  readonly timeout?: number;
  readonly maxCost?: number;
  /** US dollars for a million tokens, in and then out. */
  readonly price?: readonly number[];
  readonly batch?: boolean;
}

export async function openProvider({ kind, id }: ModelName, settings: ServerSettings): Promise<Provider> {
  if (kind === 'local') return (await import('./local.js')).openLocalProvider(id, settings);
  if (kind === 'ollama') return (await import('./ollama.js')).openOllamaProvider(id, settings);
  return (await import('./openai.js')).openOpenaiProvider(id, settings);
}

/** A provider with its price, under the run's spend cap. Opening one contacts nothing. */
export class Model {
  /** True if the last call of `replies` ended with a request that the cap had no room for. */
  capReached = false;
  #budget: Budget;

  private constructor(
    readonly name: string,
    private readonly provider: Provider,
    private readonly addresses: readonly string[],
    readonly price: Price | undefined,
    private readonly settings: ModelSettings,
    private readonly notebook: Notebook,
  ) {
    this.#budget = this.#readBudget();
  }

  static async open(name: string, settings: ModelSettings, notebook: Notebook): Promise<Model> {
    const parsed = parseModelName(name);
    const addresses = addressesOf(parsed, settings);
    const [input, output] = settings.price ?? [];
    const price = input !== undefined && output !== undefined ? { input, output } : await priceOf(parsed, addresses);
    if (settings.maxCost !== undefined && !price) {
      throw new UsageError(
        `The price of ${name} is not known, so --max-cost cannot hold. Give it with --price IN,OUT.`,
      );
    }
    if (!settings.batch && notebook.get<unknown[]>(OPEN_BATCHES)?.length) {
      throw new UsageError('This run has a batch on its way that is already paid for. Add --batch to collect it.');
    }
    const mayRepeat = (request: ModelRequest): boolean => model.#budget.repeat(request);
    const provider = settings.batch
      ? (await import('./openai-batch.js')).openBatchProvider(parsed.id, addresses[0]!, notebook)
      : await openProvider(parsed, { ...settings, addresses, mayRepeat });
    const model: Model = new Model(name, provider, addresses, price, settings, notebook);
    return model;
  }

  /** Only the built-in decoder continues a reply's opening. A server's model must be free to decline. */
  get builtIn(): boolean {
    return this.addresses.length === 0;
  }

  get batched(): boolean {
    return this.settings.batch ?? false;
  }

  get rates(): Provider['rates'] {
    return this.provider.rates;
  }

  get revision(): string | undefined {
    return this.provider.revision;
  }

  /** US dollars that the run has spent on this model, or null when its price is unknown. */
  get cost(): number | null {
    return this.#budget.cost;
  }

  /** Whether prompts would leave this machine. Without `work`, no server is asked about its aliases. */
  async isRemote(work?: Work): Promise<boolean> {
    const { kind, id } = parseModelName(this.name);
    if (kind === 'local') return false;
    if (isCloudName(id) || !this.addresses.every(isLoopback)) return true;
    // OpenAI's closed models run nowhere else, so a local server that offers one is a relay.
    if (kind === 'openai') return !id.includes('oss') && (await listedPrice(id, OPENAI_URL)) !== undefined;
    return work !== undefined && (await import('./ollama.js')).isForwarded(id, this.addresses, work);
  }

  async *replies(next: NextRequest, work: Work): AsyncGenerator<ModelReply> {
    const budget = this.#readBudget();
    this.#budget = budget;
    let waiting: ModelRequest | undefined;
    const nextAffordable: NextRequest = () => {
      const request = waiting ?? next();
      waiting = request && !budget.reserve(request) ? request : undefined;
      return waiting ? undefined : request;
    };
    try {
      for await (const reply of this.provider.replies(nextAffordable, work)) {
        budget.settle(reply);
        yield reply;
      }
    } finally {
      budget.save();
    }
    this.capReached = waiting !== undefined;
  }

  #readBudget(): Budget {
    const { name: model, price, batched: batch } = this;
    return new Budget({ model, price, batch, maxCost: this.settings.maxCost }, this.notebook);
  }
}

function addressesOf({ kind }: ModelName, { baseUrl, batch }: ModelSettings): string[] {
  if (kind === 'local' && baseUrl?.length) {
    throw new UsageError('--base-url needs a model on a server: add --model openai:NAME or --model ollama:NAME.');
  }
  const addresses = kind === 'local' ? [] : kind === 'ollama' ? ollamaAddresses(baseUrl) : openaiAddresses(baseUrl);
  if (batch && (kind !== 'openai' || addresses.length > 1)) {
    throw new UsageError('--batch needs an openai: model on one server.');
  }
  return addresses;
}

async function priceOf({ kind, id }: ModelName, addresses: readonly string[]): Promise<Price | undefined> {
  if (kind === 'openai') return listedPrice(id, addresses[0]!);
  const hosted = isCloudName(id) || addresses.some((address) => new URL(address).hostname === 'ollama.com');
  return kind === 'ollama' && hosted ? undefined : FREE;
}
