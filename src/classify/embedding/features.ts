import { join } from 'node:path';
import { batches } from '../../base/collections.js';
import { digest } from '../../base/digest.js';
import type { Work } from '../../base/work.js';
import { embed } from '../../neural/encoder/embed.js';
import { Pack } from '../../patterns/pack.js';
import type { PackFile } from '../../patterns/pack-file.js';
import { cleanText } from '../../text/clean.js';
import { type MeasureSettings, measuresOf } from './measures.js';
import { RowCache } from './row-cache.js';

/** All that decides a text's row. */
export interface FeatureRecipe {
  readonly encoder: string;
  readonly revision: string;
  /** The whole pack, so that a saved classifier does not change when the pack's file does. */
  readonly patterns: PackFile | null;
  readonly measures: MeasureSettings;
}

/** Raise it when cleaning or embedding changes, so that cached rows are made again. */
const ROW_VERSION = 1;
/** A batch is saved as it ends, so an interruption loses no more than this. */
const TEXTS_A_BATCH = 1024;
const MOST_ROWS_IN_MEMORY = 50_000;

/** Shared in the process, since classifiers that are compared read the same posts one after another. */
const remembered = new Map<string, Map<string, Float32Array>>();

function rememberedRows(key: string): Map<string, Float32Array> {
  if ((remembered.get(key)?.size ?? Infinity) > MOST_ROWS_IN_MEMORY) remembered.set(key, new Map());
  return remembered.get(key)!;
}

/** Turns posts into rows: the embedding, and then a few measures. */
export class Features {
  readonly #key: string;
  readonly #disk?: RowCache;
  #pack?: Pack;

  constructor(
    readonly recipe: FeatureRecipe,
    cacheFolder?: string,
  ) {
    this.#key = digest([ROW_VERSION, recipe]);
    this.#disk = cacheFolder === undefined ? undefined : new RowCache(join(cacheFolder, this.#key));
  }

  async rowsOf(texts: readonly string[], work: Work): Promise<Float32Array[]> {
    const known = rememberedRows(this.#key);
    let missing = [...new Set(texts.filter((text) => !known.has(text)))];
    if (this.#disk && missing.length > 0) {
      const found = await this.#disk.find(missing);
      for (const [index, row] of found.entries()) if (row) known.set(missing[index]!, row);
      missing = missing.filter((text) => !known.has(text));
    }
    let done = 0;
    for (const batch of batches(missing, TEXTS_A_BATCH)) {
      const rows = await this.#compute(batch, partOf(work, done, missing.length));
      await this.#disk?.save(batch, rows);
      for (const [index, row] of rows.entries()) known.set(batch[index]!, row);
      done += batch.length;
    }
    return texts.map((text) => known.get(text)!);
  }

  async #compute(texts: readonly string[], work: Work): Promise<Float32Array[]> {
    if (this.recipe.patterns) this.#pack ??= new Pack('saved', this.recipe.patterns);
    const cleaned = texts.map(cleanText);
    const vectors = await embed(this.recipe.encoder, cleaned, work);
    return vectors.map((vector, index) => {
      const measures = measuresOf(cleaned[index]!, this.#pack, this.recipe.measures);
      const row = new Float32Array(vector.length + measures.length);
      row.set(vector);
      row.set(measures, vector.length);
      return row;
    });
  }
}

/** Reports one batch's embedding as progress through all the texts. */
function partOf({ signal, emit }: Work, before: number, total: number): Work {
  return {
    signal,
    emit: (event) =>
      emit(
        event.type === 'progress' && event.task === 'Embedding'
          ? { ...event, done: before + event.done, total }
          : event,
      ),
  };
}
