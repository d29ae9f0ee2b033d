import { type InferenceSession, Tensor } from 'onnxruntime-node';
import { range } from '../../base/collections.js';
import type { Work } from '../../base/work.js';
import type { Engine, LanguageModel, Sequence } from '../decoder/engine.js';
import { fillFromEnd, KeyCache } from '../decoder/key-cache.js';
import { indices, maskOf, rowOf, steadyOptions } from '../decoder/tensors.js';
import type { ModelFiles } from '../hub.js';
import type { Precision } from '../linear.js';
import { Weights } from '../safetensors.js';
import { openSession } from '../session.js';
import { Tokenizer } from '../tokenizer.js';
import { decoderGraph, encoderGraph, readT5Config, type T5Config } from './t5-graphs.js';

/** T5 has no hard limit, since its positions are relative. Flan-T5 was tuned on inputs of up to this length. */
const CONTEXT_TOKENS = 2048;

export async function openT5(model: ModelFiles, precision: Precision, work: Work): Promise<LanguageModel> {
  const config = readT5Config(model);
  const tokenizer = new Tokenizer(model);
  const weights = Weights.of(model);
  const options = steadyOptions(config.heads);
  const encoder = await openSession(encoderGraph(config, weights, precision), model, work, options);
  const decoder = await openSession(decoderGraph(config, weights, precision), model, work, options);
  return {
    engine: new T5Engine(encoder, decoder, config),
    tokenizer,
    // T5 knows no roles, so the messages simply follow one another.
    prompt: (messages, opening) => ({
      source: tokenizer.wrap(tokenizer.encode(messages.map(({ content }) => content).join('\n\n'))),
      tokens: [config.decoder_start_token_id, ...tokenizer.encode(opening)],
    }),
  };
}

/** The bucket of each distance: one each for the nearest, and then ever wider ones. */
function bucketsByDistance(buckets: number, farthest: number): Int32Array {
  const exact = Math.floor(buckets / 2);
  return Int32Array.from({ length: CONTEXT_TOKENS }, (_, distance) => {
    if (distance < exact) return distance;
    const share = Math.log2(distance / exact) / Math.log2(farthest / exact);
    return Math.min(buckets - 1, exact + Math.floor(share * (buckets - exact)));
  });
}

function bucketTensor(rows: number, columns: number, bucketAt: (row: number, column: number) => number): Tensor {
  const buckets = new Int32Array(rows * columns);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) buckets[row * columns + column] = bucketAt(row, column);
  }
  return new Tensor('int32', buckets, [rows, columns]);
}

class T5Engine implements Engine {
  readonly contextTokens = CONTEXT_TOKENS;
  readonly #encoder: InferenceSession;
  readonly #decoder: InferenceSession;
  readonly #sources: KeyCache;
  readonly #cache: KeyCache;
  /** The encoder looks both ways, with half of the buckets for each. */
  readonly #bucketsEachWay: number;
  readonly #encoderBuckets: Int32Array;
  readonly #decoderBuckets: Int32Array;
  /** In the order of their slots. */
  readonly #running: Sequence[] = [];

  constructor(encoder: InferenceSession, decoder: InferenceSession, config: T5Config) {
    const { relative_attention_num_buckets: buckets, relative_attention_max_distance: farthest } = config;
    this.#encoder = encoder;
    this.#decoder = decoder;
    this.#sources = new KeyCache(config.decoderLayers, config, CONTEXT_TOKENS);
    this.#cache = new KeyCache(config.decoderLayers, config, CONTEXT_TOKENS);
    this.#bucketsEachWay = Math.floor(buckets / 2);
    this.#encoderBuckets = bucketsByDistance(this.#bucketsEachWay, farthest);
    this.#decoderBuckets = bucketsByDistance(buckets, farthest);
  }

  hasRoomFor(sequence: Sequence): boolean {
    const batch = [...this.#running, sequence];
    return (
      this.#cache.canHold(batch.map(({ longest }) => longest)) &&
      this.#sources.canHold(batch.map(({ source }) => source.length))
    );
  }

  async step(newcomer?: Sequence): Promise<Map<Sequence, Float32Array>> {
    if (newcomer) await this.#admit(newcomer);
    const [cache, sources, rows] = [this.#cache, this.#sources, this.#running.length];
    cache.makeRoom();
    sources.makeRoom();
    const columns = cache.width + 1;
    // A token's own key is in the first column, and the cached ones follow.
    const bucketAt = (row: number, column: number): number =>
      this.#decoderBuckets[column === 0 ? 0 : Math.max(0, cache.lengths[row]! + 1 - column)]!;
    const outputs = await this.#decoder.run({
      tokens: indices(this.#running.map(({ tokens }, slot) => tokens[cache.lengths[slot]!]!)),
      buckets: bucketTensor(rows, columns, bucketAt),
      runningMask: maskOf(
        cache.lengths.map((length) => length + 1),
        [rows, 1, 1, 1, columns],
      ),
      sourceMask: maskOf(sources.lengths, [rows, 1, 1, 1, sources.width]),
      ...cache.feeds('running', 0, rows),
      ...sources.feeds('source', 0, rows),
    });
    for (const slot of range(rows)) cache.append(slot, outputs, slot, 1);
    const logits = new Map<Sequence, Float32Array>();
    for (const [slot, sequence] of this.#running.entries()) {
      if (cache.lengths[slot] === sequence.tokens.length) logits.set(sequence, rowOf(outputs.logits!, slot));
    }
    return logits;
  }

  remove(sequence: Sequence): void {
    const slot = this.#running.indexOf(sequence);
    this.#cache.removeSlot(slot);
    this.#sources.removeSlot(slot);
    fillFromEnd(this.#running, slot);
  }

  async #admit(sequence: Sequence): Promise<void> {
    const { length } = sequence.source;
    const bucketAt = (row: number, column: number): number =>
      this.#encoderBuckets[Math.abs(column - row)]! + (column > row ? this.#bucketsEachWay : 0);
    const outputs = await this.#encoder.run({
      tokens: indices(sequence.source),
      buckets: bucketTensor(length, length, bucketAt),
    });
    this.#sources.append(this.#sources.addSlot(length), outputs, 0, length);
    this.#cache.addSlot(0);
    this.#running.push(sequence);
  }
}
