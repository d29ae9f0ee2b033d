import { join } from 'node:path';
import { Random } from '#dist/base/random.js';
import { unwatched } from '#dist/base/work.js';
import { saveClassifier } from '#dist/classify/folder.js';
import { TransformerClassifier } from '#dist/classify/transformer/classifier.js';
import type { Member } from '#dist/corpus/sample.js';
import { labelsOf } from '#dist/corpus/scheme.js';
import { ENCODER_TYPES } from '#dist/neural/encoder/families.js';
import { fetchModel } from '#dist/neural/hub.js';
import { BINARY, DEVICE, MODEL, textsOf } from '../fine-tuning/fit.js';
import { againstPipeline, againstTrainer, measuredFit } from '../fine-tuning/speed.js';
import { loadRealSets } from '../real-sets.js';
import { windowCutter } from '../same-tokens.js';
import type { BenchContext, Figure } from '../suite.js';

/** A short trial leaves a model undecided about most posts, so labels are compared with one that is fully trained. */
const TRAINED_MODEL = 'distilbert/distilbert-base-uncased-finetuned-sst-2-english';

/** Spares the Trainer padding when it scores, which is not timed. */
const shortestFirst = (members: Member[]): Member[] =>
  members.sort((one, other) => one.text.length - other.text.length);

/** `--full` trains for long enough to compare scores. `BENCH_DEVICE=gpu` and `BENCH_MODEL` change the device and the model. */
export default async function* fineTuning({ data, scratch, full }: BenchContext): AsyncIterable<Figure> {
  const [watch] = await loadRealSets(data, join(scratch, 'workspace'), ['suicide-watch']);
  const cut = await windowCutter(MODEL, 512);
  const some = (members: readonly Member[], count: number): Member[] =>
    new Random('fine-tuning')
      .shuffled(members)
      .slice(0, count)
      .map((member) => ({ ...member, text: cut(member.text) }));

  const trial = full
    ? { train: some(watch!.train, 1024), test: shortestFirst(some(watch!.test, Infinity)), batchSize: 16 }
    : { train: some(watch!.train, 48), test: [], batchSize: 8 };
  const fitted = await measuredFit(MODEL, trial);
  yield { measure: `Training ${MODEL}, peak MB`, value: fitted.peakMegabytes, detail: 'all processes', atMost: 4096 };
  for (const grouped of [false, true]) yield* againstTrainer(trial, fitted, grouped, scratch);

  if (!full) {
    const model = await fetchModel(TRAINED_MODEL, ENCODER_TYPES, unwatched);
    const imported = new TransformerClassifier(BINARY, model, labelsOf(BINARY), DEVICE);
    yield* againstPipeline('an imported model', imported, model.folder, textsOf(some(watch!.test, 200)), scratch);
    return;
  }
  const exported = join(scratch, 'exported');
  await saveClassifier(fitted.classifier, exported);
  yield* againstPipeline('our export', fitted.classifier, exported, textsOf(trial.test), scratch);
}
