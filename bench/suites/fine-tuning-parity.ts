/** One short run is mostly luck, so this compares scores over several seeds, on posts cut short enough to afford that. */
import { range } from '#dist/base/collections.js';
import { Random } from '#dist/base/random.js';
import type { Member } from '#dist/corpus/sample.js';
import { mean } from '#dist/stats/metrics.js';
import { MODEL, scoresOfAnswers, scoresOn } from '../fine-tuning/fit.js';
import { measuredFit, runTrainer } from '../fine-tuning/speed.js';
import { loadRealSets } from '../real-sets.js';
import { windowCutter } from '../same-tokens.js';
import type { BenchContext, Figure } from '../suite.js';

const SEEDS = 3;
const TOKENS = 96;
const TRAINING_POSTS = 1024;

export default async function* parity({ data, scratch }: BenchContext): AsyncIterable<Figure> {
  const [watch] = await loadRealSets(data, scratch, ['suicide-watch']);
  const cut = await windowCutter(MODEL, TOKENS);
  const shortened = (members: readonly Member[]): Member[] =>
    members.map((member) => ({ ...member, text: cut(member.text) }));
  const test = shortened(watch!.test);
  const [ours, theirs]: [number[], number[]] = [[], []];
  for (const seed of range(SEEDS)) {
    const train = shortened(new Random('parity', seed).shuffled(watch!.train).slice(0, TRAINING_POSTS));
    const trial = { train, test, batchSize: 8, seed };
    ours.push((await scoresOn(test, (await measuredFit(MODEL, trial)).classifier)).macroF1);
    theirs.push(scoresOfAnswers(test, (await runTrainer(trial, false, scratch)).predicted).macroF1);
  }
  const listed = (scores: number[]): string => scores.map((score) => score.toFixed(3)).join(', ');
  yield {
    measure: `Macro-F1 less the Trainer's, mean of ${SEEDS} seeds`,
    value: mean(ours) - mean(theirs),
    detail: `${MODEL}: ${listed(ours)} against ${listed(theirs)}`,
    atLeast: -0.01,
  };
}
