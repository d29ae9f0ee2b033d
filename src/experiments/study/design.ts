import { range } from '../../base/collections.js';
import { UsageError } from '../../base/errors.js';
import { Random } from '../../base/random.js';

/** One way to train. It is repeated on different draws of the posts. */
export interface Arm {
  readonly learner: string;
  /** Null for a control, which has real posts alone. */
  readonly synthetic: string | null;
  readonly syntheticSize: number;
  /** The real labels that it costs: those trained on, and those that making the synthetic set used. */
  readonly realSize: number;
}

export interface Cell extends Arm {
  readonly repeat: number;
}

export interface SyntheticSummary {
  readonly name: string;
  readonly size: number;
  /** Real labels that went into it, as examples, through a judge, or to find gaps. */
  readonly realLabelsSpent: number;
}

export interface Design {
  readonly learners: readonly string[];
  readonly real: { readonly name: string; readonly size: number };
  readonly synthetic: readonly SyntheticSummary[];
  readonly repeats: number;
  readonly seed: number;
  /** True if every arm also had the real pool's text, without its labels. */
  readonly adapted: boolean;
}

const USUAL_REAL_SIZES = [10, 20, 50, 100, 200, 500, 1000];

/** Reads sizes such as `50`, `10%` and `all`. */
export function resolveSizes(sizes: readonly string[], available: number, of: string): number[] {
  const counts = sizes.map((size) => {
    if (size === 'all') return available;
    const count = size.endsWith('%') ? Math.round((available * Number.parseFloat(size)) / 100) : Number(size);
    if (count > available)
      throw new UsageError(`The size ${size} is more than the ${available} labelled posts of "${of}".`);
    return count;
  });
  return [...new Set(counts)].filter((count) => count > 0).sort((first, second) => first - second);
}

/** Every mix gets its control. Smaller shares of a synthetic set are tried without real posts only. */
export function planArms(
  design: Design,
  realSizes: readonly string[] | undefined,
  syntheticSizes: readonly string[],
): Arm[] {
  const { real } = design;
  const budgets = realSizes
    ? resolveSizes(realSizes, real.size, real.name)
    : [...USUAL_REAL_SIZES.filter((size) => size < real.size), real.size];
  return design.learners.flatMap((learner) => [
    ...budgets.map((realSize) => ({ learner, synthetic: null, syntheticSize: 0, realSize })),
    ...design.synthetic.flatMap(({ name, size, realLabelsSpent }) => {
      const sizes = resolveSizes(syntheticSizes, size, name);
      if (sizes.length === 0)
        throw new UsageError(`--synthetic-sizes leaves no post of "${name}". Give a larger size.`);
      const alone = sizes.map((syntheticSize) => ({ syntheticSize, realSize: realLabelsSpent }));
      const mixed = budgets
        .filter((budget) => budget > realLabelsSpent)
        .map((realSize) => ({ syntheticSize: sizes.at(-1)!, realSize }));
      return [...alone, ...mixed].map((sized) => ({ learner, synthetic: name, ...sized }));
    }),
  ]);
}

export function cellsOf(arm: Arm, repeats: number): Cell[] {
  return range(repeats).map((repeat) => ({ ...arm, repeat }));
}

/**
 * Draws `size` posts with the pool's label shares, and any start of the draw has them too. Repeats take folds that do
 * not overlap, until the pool runs out and is shuffled again.
 */
export function draw<Post extends { readonly label: string }>(
  pool: readonly Post[],
  size: number,
  repeat: number,
  seed: number,
): Post[] {
  const folds = Math.floor(pool.length / size);
  const shuffled = new Random(seed, 'draw', Math.floor(repeat / folds)).shuffled(pool);
  const spread = [...Map.groupBy(shuffled, ({ label }) => label).values()]
    .flatMap((posts) => posts.map((post, rank) => ({ post, place: (rank + 0.5) / posts.length })))
    .sort((first, second) => first.place - second.place);
  const start = (repeat % folds) * size;
  return spread.slice(start, start + size).map(({ post }) => post);
}
