import { sum } from '../base/collections.js';
import { costOf, FREE, type Price } from './prices.js';
import { type ModelReply, type ModelRequest, mostPromptTokens, type Notebook, type Usage } from './provider.js';

/** What one model's calls have come to. Tokens are kept too, so that a price given later covers earlier calls. */
interface Account {
  billed: { input: number; output: number };
  /** The most that the calls can have used that are in flight, or whose replies were lost. */
  unconfirmed: { input: number; output: number };
  dollars: number;
}

export interface BudgetTerms {
  readonly model: string;
  readonly price?: Price;
  readonly maxCost?: number;
  /** A batch costs half, and its calls are collected after a restart, not lost. */
  readonly batch: boolean;
}

const RECORD = 'spend';

/**
 * Holds a run's spending under its cap. Each call's worst case is set aside, on disk, before the call is sent, so the
 * cap also holds across a crash and for every model that the run uses.
 */
export class Budget {
  readonly #accounts: Record<string, Account>;
  readonly #own: Account;
  readonly #held = new Map<string, Usage>();
  readonly #inFlight = { input: 0, output: 0 };
  #used = false;

  constructor(
    private readonly terms: BudgetTerms,
    private readonly notebook: Notebook,
  ) {
    this.#accounts = notebook.get(RECORD) ?? {};
    this.#accounts[terms.model] ??= { billed: { ...FREE }, unconfirmed: { ...FREE }, dollars: 0 };
    this.#own = this.#accounts[terms.model]!;
  }

  /** US dollars that this model's replies have cost, or null when its price is unknown. */
  get cost(): number | null {
    return this.terms.price ? costOf(this.#own.billed, this.terms.price) : null;
  }

  /** Sets a request's worst case aside, if the cap has room for it. */
  reserve(request: ModelRequest): boolean {
    const worst = { input: mostPromptTokens(request), output: request.maxTokens };
    if (!this.#affords(worst)) return false;
    this.#used = true;
    this.#held.set(request.key, worst);
    this.#add(this.#inFlight, worst, 1);
    if (this.terms.price && !this.terms.batch) this.save();
    return true;
  }

  /** Counts a lost call at its worst, and says whether the cap has room for another try. */
  repeat({ key }: ModelRequest): boolean {
    const worst = this.#held.get(key)!;
    if (!this.#affords(worst)) return false;
    this.#add(this.#own.unconfirmed, worst, 1);
    this.save();
    return true;
  }

  settle({ key, usage, status }: ModelReply): void {
    const worst = this.#held.get(key)!;
    this.#held.delete(key);
    this.#add(this.#inFlight, worst, -1);
    this.#add(usage || status !== 'failed' ? this.#own.billed : this.#own.unconfirmed, usage ?? worst, 1);
    // A priced call is on disk at its worst already, so the next save is soon enough.
    if (!this.terms.price || this.terms.batch) this.save();
  }

  #add(total: Account['billed'], usage: Usage, sign: 1 | -1): void {
    const share = this.terms.batch ? sign / 2 : sign;
    total.input += share * usage.input;
    total.output += share * usage.output;
  }

  #dollars(...usages: Usage[]): number {
    return sum(usages.map((usage) => costOf(usage, this.terms.price ?? FREE)));
  }

  #affords(usage: Usage): boolean {
    const { maxCost, batch } = this.terms;
    if (maxCost === undefined) return true;
    const { billed, unconfirmed } = this.#own;
    const others = sum(Object.values(this.#accounts).map((account) => (account === this.#own ? 0 : account.dollars)));
    const committed = others + this.#dollars(billed, unconfirmed, this.#inFlight);
    return committed + this.#dollars(usage) / (batch ? 2 : 1) <= maxCost;
  }

  /** Writes the account as it should be read if the process died now. */
  save(): void {
    if (this.terms.price === FREE || !this.#used) return;
    const { billed } = this.#own;
    const unconfirmed = { ...this.#own.unconfirmed };
    if (!this.terms.batch) this.#add(unconfirmed, this.#inFlight, 1);
    const account: Account = { billed, unconfirmed, dollars: this.#dollars(billed, unconfirmed) };
    this.notebook.put(RECORD, { ...this.#accounts, [this.terms.model]: account });
  }
}
