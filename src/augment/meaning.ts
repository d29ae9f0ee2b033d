import { DEFAULT_EMBEDDING_MODEL, embed } from '../neural/encoder/embed.js';
import { dot } from '../stats/vectors.js';
import type { Augmenter, Draft } from './augmenter.js';
import { applyEdits, type Edit } from './edits.js';
import { wholeSentences } from './words.js';

/** The cosine between a sentence and its rewording, below which they no longer say the same. */
export const LEAST_SIMILARITY = 0.85;

interface Rewording {
  readonly before: string;
  readonly after: string;
  readonly edits: readonly Edit[];
}

/**
 * Undoes an augmenter's edits in each sentence whose meaning they moved. A draft with nothing left is marked as
 * drifting. Whole posts would not do: one wrong sentence hardly moves the embedding of a long post.
 */
export function withMeaningCheck(augmenter: Augmenter): Augmenter {
  return {
    ...augmenter,
    async propose(sources, copies, work): Promise<Draft[][]> {
      const proposals = await augmenter.propose(sources, copies, work);
      const rewordings = proposals.map((drafts, index) => rewordingsOf(sources[index]!.text, drafts));
      const texts = [...new Set(rewordings.flat(2).flatMap(({ before, after }) => [before, after]))];
      const vectors = new Map(
        (await embed(DEFAULT_EMBEDDING_MODEL, texts, work)).map((vector, index) => [texts[index]!, vector]),
      );
      const keepsMeaning = ({ before, after }: Rewording): boolean =>
        dot(vectors.get(before)!, vectors.get(after)!) >= LEAST_SIMILARITY;
      return rewordings.map((drafts) =>
        drafts.map((sentences) => {
          const kept = sentences.filter(keepsMeaning).flatMap(({ edits }) => edits);
          return kept.length > 0
            ? kept
            : sentences.flatMap(({ edits }) => edits.map((edit) => ({ ...edit, drifts: true })));
        }),
      );
    },
  };
}

function rewordingsOf(text: string, drafts: readonly Draft[]): Rewording[][] {
  const sentences = wholeSentences(text);
  return drafts.map((draft) =>
    Array.from(
      Map.groupBy(draft, (edit) => sentences.find(({ end }) => end >= edit.end)!),
      ([sentence, edits]) => ({
        before: text.slice(sentence.start, sentence.end),
        after: applyEdits(text, edits, sentence),
        edits,
      }),
    ),
  );
}
