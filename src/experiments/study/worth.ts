import { formatCount } from '../../base/display.js';

/** How many real posts give the same score. A bound is null where it lies outside what was measured. */
export interface Worth {
  readonly synthetic: string;
  readonly learner: string;
  readonly posts: number | null;
  readonly low: number | null;
  readonly high: number | null;
  readonly sentence: string;
}

/** The nearest curve that never falls, by pooling adjacent violators. */
function neverFalling(scores: readonly number[]): number[] {
  const blocks: { mean: number; length: number }[] = [];
  for (const score of scores) {
    let block = { mean: score, length: 1 };
    while (blocks.length > 0 && blocks.at(-1)!.mean > block.mean) {
      const before = blocks.pop()!;
      const length = before.length + block.length;
      block = { mean: (before.mean * before.length + block.mean * block.length) / length, length };
    }
    blocks.push(block);
  }
  return blocks.flatMap(({ mean, length }) => new Array<number>(length).fill(mean));
}

/** Reads the real-only learning curve backwards, on a log scale. Below the curve it gives 0, and above it Infinity. */
export function equivalentSize(sizes: readonly number[], scores: readonly number[], score: number): number {
  const curve = neverFalling(scores);
  const reached = curve.findIndex((each) => each >= score);
  if (reached < 0) return Infinity;
  if (reached === 0) return score === curve[0] ? sizes[0]! : 0;
  const share = (score - curve[reached - 1]!) / (curve[reached]! - curve[reached - 1]!);
  return sizes[reached - 1]! * (sizes[reached]! / sizes[reached - 1]!) ** share;
}

/** A learner that has learned nothing ties with any other that has not, and that says nothing of worth. */
export function unmeasurableWorth(
  { synthetic, learner }: { synthetic: string; learner: string },
  macroF1: { readonly synthetic: number; readonly bestReal: number },
  labelCount: number,
): Worth | undefined {
  // However often it gives each label, a blind guess can expect no more than this.
  const chance = 1 / labelCount;
  if (Math.min(macroF1.synthetic, macroF1.bestReal) > chance) return undefined;
  const finding =
    macroF1.synthetic <= chance
      ? `${synthetic} does no better than guessing`
      : `the real posts do no better than guessing, so the worth of ${synthetic} cannot be measured`;
  return { synthetic, learner, posts: null, low: null, high: null, sentence: `With ${learner}, ${finding}.` };
}

/** `draws` are the equivalent size in each bootstrap resample. */
export function describeWorth(
  { synthetic, learner, realLabelsSpent }: { synthetic: string; learner: string; realLabelsSpent: number },
  sizes: readonly number[],
  estimate: number,
  draws: Float64Array,
): Worth {
  // By rank, since interpolating towards Infinity means nothing.
  const sorted = draws.toSorted();
  const [low, high] = [0.025, 0.975].map((share) => sorted[Math.round(share * (sorted.length - 1))]!) as [
    number,
    number,
  ];
  const rounded = (size: number): number | null =>
    size > 0 && size < Infinity ? Math.round(Number(size.toPrecision(2))) : null;
  const inWords = (size: number): string => {
    if (size === 0) return `fewer than ${formatCount(sizes[0]!)}`;
    return size === Infinity ? `more than ${formatCount(sizes.at(-1)!)}` : formatCount(rounded(size)!);
  };
  const interval = low === high ? '' : ` (95% interval: ${inWords(low)} to ${inWords(high)})`;
  const value =
    rounded(estimate) === null
      ? `${inWords(estimate)} real posts${interval}, which is outside the measured range`
      : `about ${inWords(estimate)} real posts${interval}`;
  const spent = realLabelsSpent > 0 ? ` Making it used ${formatCount(realLabelsSpent)} real labels.` : '';
  const sentence = `With ${learner}, ${synthetic} is worth ${value}.${spent}`;
  return { synthetic, learner, posts: rounded(estimate), low: rounded(low), high: rounded(high), sentence };
}
