import { range } from '../../base/collections.js';
import { digest } from '../../base/digest.js';
import type { Trial } from './fold.job.js';
import { type Counts, type Fitness, type Individual, ranked, ratesOf, totalOf } from './objectives.js';
import type { Genome, Space } from './space.js';

/** Scores a candidate on one fold. `key` is the same for the same trial. */
export type Judge = (trial: Trial, key: string) => Promise<Counts>;

/** All run the first fifth of the folds. The best third go on to half of them, and the best half of those finish. */
const HEATS = [
  { folds: 0.2, advancing: 1 / 3 },
  { folds: 0.5, advancing: 1 / 2 },
  { folds: 1, advancing: 0 },
];
const ONE_HEAT = HEATS.slice(-1);

/** Cross-validates candidates, none twice on any fold, and drops the weak ones early unless it is `plain`. */
export class Race {
  /** Those that ran every fold, by candidate. */
  readonly finishers = new Map<string, Individual>();
  readonly #entered = new Set<string>();
  readonly #trials = new Map<string, Promise<Counts>>();

  constructor(
    private readonly space: Space,
    private readonly judge: Judge,
    private readonly settings: { readonly folds: number; readonly fitness: Fitness; readonly plain: boolean },
  ) {}

  get candidates(): number {
    return this.#entered.size;
  }

  /** Each generation starts on other folds, so that the first heat does not breed for two of them. */
  async run(genomes: readonly Genome[], generation: number): Promise<Individual[]> {
    const { folds, fitness, plain } = this.settings;
    const keys = new Map(genomes.map((genome) => [genome, digest(this.space.decode(genome))]));
    const results = new Map(this.finishers);
    let runners = [...new Map([...keys].map(([genome, key]) => [key, genome]))]
      .filter(([key]) => !results.has(key))
      .map(([, genome]) => genome);
    for (const heat of plain ? ONE_HEAT : HEATS) {
      const heatFolds = range(Math.ceil(heat.folds * folds)).map((step) => (2 * generation + step) % folds);
      const scored = await Promise.all(runners.map((genome) => this.#score(genome, keys.get(genome)!, heatFolds)));
      for (const each of scored) {
        results.set(keys.get(each.genome)!, each);
        if (each.folds === folds) this.finishers.set(keys.get(each.genome)!, each);
      }
      runners = ranked(scored, fitness)
        .slice(0, Math.ceil(heat.advancing * scored.length))
        .map(({ genome }) => genome);
    }
    return genomes.map((genome) => results.get(keys.get(genome)!)!);
  }

  async #score(genome: Genome, key: string, folds: readonly number[]): Promise<Individual> {
    const candidate = this.space.decode(genome);
    const all = await Promise.all(
      folds.map((fold) => {
        const trialKey = `${key}:${fold}`;
        return this.#trials.getOrInsertComputed(trialKey, () => this.judge({ candidate, fold }, trialKey));
      }),
    );
    this.#entered.add(key);
    return { genome, folds: folds.length, ...ratesOf(totalOf(all)) };
  }
}
