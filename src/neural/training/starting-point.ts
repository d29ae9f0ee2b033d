import { Random } from '../../base/random.js';
import { type Checkpoint, readCheckpoint, wordTableName } from '../encoder/checkpoint.js';
import { chunkerFor } from '../encoder/chunks.js';
import { sizeOf } from '../safetensors.js';
import type { FineTuningJob } from './job.js';
import { windowOf } from './plan.js';

export interface StartingPoint {
  readonly checkpoint: Checkpoint;
  /** The token behind each row of the checkpoint's word table. */
  readonly words: readonly number[];
  /** The chunks of each text, as rows of that table. */
  readonly texts: readonly Int32Array[][];
  readonly validation: readonly Int32Array[][];
}

/**
 * The pretrained model with a new head, and a word table cut down to the words that occur. The others would get no
 * gradient, so the result is the same, and they are up to half of all the parameters.
 */
export function startingPoint(job: FineTuningJob): StartingPoint {
  const pretrained = readCheckpoint(job.model);
  const window = windowOf(job, pretrained);
  const { dropout } = job.settings;
  const rates = { hidden_dropout_prob: dropout!, attention_probs_dropout_prob: dropout!, classifier_dropout: dropout };
  const checkpoint = { ...pretrained, window, config: { ...pretrained.config, ...(dropout !== undefined && rates) } };
  addHead(checkpoint, job);

  const chunker = chunkerFor(job.model, checkpoint);
  const rowOfWord = new Map<number, number>();
  const rowOf = (word: number): number => rowOfWord.get(word) ?? rowOfWord.set(word, rowOfWord.size).size - 1;
  const chunksOf = ({ text }: { text: string }): Int32Array[] => chunker.chunks(text).map((chunk) => chunk.map(rowOf));
  const texts = job.texts.map(chunksOf);
  const validation = job.validation.map(chunksOf);
  const words = [...rowOfWord.keys()];
  keepWords(checkpoint, words);
  return { checkpoint, words, texts, validation };
}

/** A pretrained pooler is kept. The output layer is always new, since any that is there had other labels. */
function addHead({ config, family, weights }: Checkpoint, { labelCount, seed }: FineTuningJob): void {
  const addLayer = (layer: string, outputs: number): void => {
    for (const [name, shape, spread] of [
      [`${layer}.weight`, [outputs, config.hidden_size], config.initializer_range],
      [`${layer}.bias`, [outputs], 0],
    ] as const) {
      const read = (): Float32Array => {
        const random = new Random(seed, name);
        return new Float32Array(sizeOf(shape)).map(() => spread * random.normal());
      };
      weights.set(name, { name, shape, read });
    }
  };
  if (!weights.has(`${family.classifier.hidden}.weight`)) addLayer(family.classifier.hidden, config.hidden_size);
  addLayer(family.classifier.output, labelCount);
}

function keepWords({ family, weights }: Checkpoint, words: readonly number[]): void {
  const table = weights.need(wordTableName(family));
  const width = table.shape[1]!;
  const read = (): Float32Array => {
    const whole = table.read();
    const kept = new Float32Array(words.length * width);
    for (const [row, word] of words.entries()) kept.set(whole.subarray(word * width, (word + 1) * width), row * width);
    return kept;
  };
  weights.set(table.name, { name: table.name, shape: [words.length, width], read });
}
