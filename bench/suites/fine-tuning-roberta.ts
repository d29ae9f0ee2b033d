import { Random } from '#dist/base/random.js';
import { DEVICE, fit, scoresOn } from '../fine-tuning/fit.js';
import { watchingMemory } from '../measure.js';
import { loadRealSets } from '../real-sets.js';
import type { BenchContext, Figure } from '../suite.js';

const MODEL = 'FacebookAI/roberta-base';
const [TRAINING_POSTS, VALIDATION_POSTS] = [1600, 200];

/** One epoch on a quarter of the training part, which takes 20 CPU minutes. */
export default async function* roberta({ data, scratch }: BenchContext): AsyncIterable<Figure> {
  const { train, dev, test } = (await loadRealSets(data, scratch, ['suicide-watch']))[0]!;
  const random = new Random('fine-tuning');
  const parts = {
    train: random.shuffled(train).slice(0, TRAINING_POSTS),
    dev: random.shuffled(dev).slice(0, VALIDATION_POSTS),
  };
  const { result, peakMegabytes } = await watchingMemory(
    process.pid,
    fit(`transformer:${MODEL}`, parts, { epochs: 1 }),
  );
  yield { measure: `Training ${MODEL}, peak MB`, value: peakMegabytes, detail: 'all processes', atMost: 8192 };
  yield {
    measure: 'Macro-F1, suicide-watch',
    value: (await scoresOn(test, result)).macroF1,
    detail: `${MODEL} on the ${DEVICE.toUpperCase()}, one epoch of ${TRAINING_POSTS} posts, tested on ${test.length}`,
    atLeast: 0.94,
  };
}
