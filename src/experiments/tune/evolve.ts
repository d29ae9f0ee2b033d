import { range } from '../../base/collections.js';
import { Random } from '../../base/random.js';
import { attainment, type Fitness, type Individual, ranked } from './objectives.js';
import type { Race } from './race.js';
import type { Genome, Space } from './space.js';

export interface Evolution {
  readonly fitness: Fitness;
  readonly population: number;
  readonly generations: number;
  readonly crossover: number;
  readonly mutation: number;
  readonly elite: number;
  readonly tournament: number;
  readonly patience: number;
  readonly seed: number;
}

export interface Generation {
  /** From 1. */
  readonly number: number;
  /** Best first. */
  readonly population: readonly Individual[];
  readonly attainment: number;
  readonly converged: boolean;
}

const LEAST_CHANGE = 0.0001;
/** A mutant has this many genes changed, on average. */
const GENES_A_MUTATION = 3;

/** The genetic search. It is a function of its settings and the race's scores, so running it again resumes it. */
export async function* evolve(space: Space, race: Race, settings: Evolution): AsyncGenerator<Generation> {
  const { fitness, population: size, patience } = settings;
  const random = new Random(settings.seed, 'evolution');
  // The starting point runs alone, and so to the finish: a search never ends worse than it.
  let survivors = await race.run([space.start], 0);
  let genomes = range(size - 1).map((index) => (index % 2 === 0 ? nearStart(space, random) : atRandom(space, random)));
  const history: number[] = [];
  for (let number = 1; number <= settings.generations; number++) {
    const population = ranked([...survivors, ...(await race.run(genomes, number))], fitness).slice(0, size);
    history.push(attainment([...race.finishers.values()], fitness));
    const converged = number > patience && history.at(-1)! - history.at(-1 - patience)! < LEAST_CHANGE;
    yield { number, population, attainment: history.at(-1)!, converged };
    if (converged) return;
    // In NSGA-II all the parents compete with their children.
    survivors = fitness === 'pareto' ? population : population.slice(0, Math.ceil(settings.elite * size));
    const wanted = fitness === 'pareto' ? size : size - survivors.length;
    genomes = range(Math.ceil(wanted / 2))
      .flatMap(() => breed(population, space, settings, random))
      .slice(0, wanted);
  }
}

function atRandom({ sizes }: Space, random: Random): Genome {
  return sizes.map((values) => random.below(values));
}

/** Few random candidates have usable hyperparameters, so without these the starting point would soon have no rival. */
function nearStart({ sizes, start }: Space, random: Random): Genome {
  const redrawn = random.float();
  return start.map((value, gene) => (random.float() < redrawn ? random.below(sizes[gene]!) : value));
}

function breed(population: readonly Individual[], { sizes }: Space, settings: Evolution, random: Random): Genome[] {
  const winner = (): Genome =>
    population[Math.min(...range(settings.tournament).map(() => random.below(population.length)))]!.genome;
  const [mother, father] = [winner(), winner()];
  const open = range(sizes.length).filter((gene) => sizes[gene]! > 1);
  if (open.length === 0) return [mother, father];
  const cut = random.float() < settings.crossover ? random.pick(open) : 0;
  const children = [mother.slice(0, cut).concat(father.slice(cut)), father.slice(0, cut).concat(mother.slice(cut))];
  for (const child of children) {
    if (random.float() >= settings.mutation) continue;
    for (const gene of random.shuffled(open).slice(0, 1 + random.below(2 * GENES_A_MUTATION - 1))) {
      child[gene] = (child[gene]! + 1 + random.below(sizes[gene]! - 1)) % sizes[gene]!;
    }
  }
  return children;
}
