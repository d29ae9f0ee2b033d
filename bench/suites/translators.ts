import { join } from 'node:path';
import { backtranslateAugmenter } from '#dist/augment/backtranslate.js';
import { chunksOf } from '#dist/augment/chunks.js';
import { withMeaningCheck } from '#dist/augment/meaning.js';
import { readerFor } from '#dist/augment/reading.js';
import { type Ask, translatorFor } from '#dist/augment/translator.js';
import { Random } from '#dist/base/random.js';
import { unwatched } from '#dist/base/work.js';
import { loadScheme } from '#dist/corpus/scheme.js';
import { DEFAULT_EMBEDDING_MODEL, embed } from '#dist/neural/encoder/embed.js';
import { openLocalProvider } from '#dist/providers/local.js';
import { eachOf } from '#dist/providers/provider.js';
import { mean } from '#dist/stats/metrics.js';
import { dot } from '#dist/stats/vectors.js';
import { timed } from '../measure.js';
import { loadRealSets } from '../real-sets.js';
import type { BenchContext, Figure } from '../suite.js';

const SMALL_MODELS = ['google/flan-t5-small', 'google/flan-t5-base', 'HuggingFaceTB/SmolLM2-360M-Instruct'];
const LARGE_MODEL = 'HuggingFaceTB/SmolLM2-1.7B-Instruct';
const SENTENCES = 96;

/** Round trips through French of sentences from real development posts: the grounds for the default translator. */
export default async function* translators({ data, scratch, full }: BenchContext): AsyncIterable<Figure> {
  const { dev } = (await loadRealSets(data, join(scratch, 'workspace'), ['suicide-watch']))[0]!;
  const all = dev.flatMap(({ text }) => chunksOf(text).map(({ start, end }) => text.slice(start, end)));
  const sentences = new Random(0, 'translators').shuffled(all).slice(0, SENTENCES);
  const reader = readerFor(loadScheme('binary'));
  const sources = sentences.map((text) => reader.sourceOf({ id: text, text, label: null }));
  const originals = await embed(DEFAULT_EMBEDDING_MODEL, sentences, unwatched);

  for (const model of full ? [...SMALL_MODELS, LARGE_MODEL] : SMALL_MODELS) {
    const translator = translatorFor({ model, pivot: 'French' }, remembering(model));
    await translator.roundTrip([{ text: 'This loads the model.' }], unwatched);
    const { result, seconds } = await timed(() =>
      translator.roundTrip(
        sentences.map((text) => ({ text })),
        unwatched,
      ),
    );
    const returned = await embed(
      DEFAULT_EMBEDDING_MODEL,
      result.map((text) => text ?? ''),
      unwatched,
    );
    const cosine = mean(returned.map((vector, index) => dot(vector, originals[index]!)));
    const drafts = await withMeaningCheck(backtranslateAugmenter(0, translator, reader)).propose(sources, 1, unwatched);
    const usable = drafts.flat(2).filter(({ drifts }) => !drifts).length;
    yield {
      measure: `${model}, usable rewordings a second`,
      value: usable / seconds,
      detail: `${usable} of ${SENTENCES} pass every check; mean cosine ${cosine.toFixed(2)}; ${(SENTENCES / seconds).toFixed(1)} round trips/s`,
    };
  }
}

function remembering(model: string): Ask {
  const provider = openLocalProvider(model, {});
  const asked = new Set<string>();
  const texts = new Map<string, string>();
  return async (requests, work) => {
    for await (const { key, status, text } of provider.replies(
      eachOf(requests.filter(({ key }) => !asked.has(key))),
      work,
    )) {
      asked.add(key);
      if (status === 'complete') texts.set(key, text);
    }
    return texts;
  };
}
