import { DEVICE, fit, MODEL, scoresOn } from '../fine-tuning/fit.js';
import { watchingMemory } from '../measure.js';
import { loadRealSets } from '../real-sets.js';
import type { BenchContext, Figure } from '../suite.js';

/** The default settings on the whole training part, validated on the dev part. DistilBERT takes 80 CPU minutes. */
export default async function* suicideWatch({ data, scratch }: BenchContext): AsyncIterable<Figure> {
  const set = (await loadRealSets(data, scratch, ['suicide-watch']))[0]!;
  const { result, peakMegabytes } = await watchingMemory(process.pid, fit(`transformer:${MODEL}`, set));
  yield { measure: `Training ${MODEL}, peak MB`, value: peakMegabytes, detail: 'all processes', atMost: 4096 };
  yield {
    measure: 'Macro-F1, suicide-watch',
    value: (await scoresOn(set.test, result)).macroF1,
    detail: `${MODEL} on the ${DEVICE.toUpperCase()}, ${set.test.length} posts`,
    atLeast: 0.94,
  };
}
