/**
 * The runtime's random operators are slow, cannot be seeded for each run, and are missing on the GPU. So each pass is
 * given a fresh pool of random rows, and each row of each activation draws its mask from the pool.
 */
import { createCipheriv, hash } from 'node:crypto';
import { Tensor } from 'onnxruntime-node';
import type { Operations } from '../encoder/operations.js';
import { ELEMENT, type Value } from '../graph.js';
import { arithmetic } from './derivatives.js';

const POOL_ROWS = 1024;
const INT32_RANGE = 2 ** 32;

export class Dropout {
  readonly #operations: Operations;
  readonly #poolWidth: number;
  readonly #maskPools = new Map<number, Value>();
  #sites = 0;

  constructor(operations: Operations) {
    this.#operations = operations;
    this.#poolWidth = Math.max(operations.checkpoint.config.hidden_size, operations.checkpoint.window);
  }

  /** A mask of the input's shape: 0 with probability `rate`, and otherwise the factor that keeps the mean. */
  like(input: Value, rate: number): Value {
    const operations = this.#operations;
    const { graph } = operations;
    if (this.#sites === 0) {
      graph.input('noise', 'int32', [POOL_ROWS, this.#poolWidth]);
      graph.input('draws', 'int32', ['sites', 'draws']);
    }
    const site = graph.literal('int32', [], Int32Array.of(this.#sites++));
    const rowCount = graph.op('ReduceProd', [graph.op('Shape', [input], { end: -1 })]);
    const draws = operations.slice(operations.lookUp('draws', site), 0, graph.ints(0), rowCount);
    const pool = operations.slice(this.#maskPool(rate), 1, graph.ints(0), operations.lengthOf(input, -1));
    return operations.reshape(operations.lookUp(pool, draws), graph.op('Shape', [input]));
  }

  /** The random inputs of one pass over `slots` tokens. `stream` names the pass, so that a resumed run repeats it. */
  feeds(slots: number, stream: readonly (number | string)[]): Record<string, Tensor> {
    if (this.#sites === 0) return {};
    const { config } = this.#operations.checkpoint;
    const relativePositionRows = 2 * Math.max(config.max_position_embeddings, config.max_relative_positions);
    const mostRows = Math.max(slots * config.num_attention_heads, relativePositionRows);
    const draws = randomWords(this.#sites * mostRows, [...stream, 'draws']);
    for (let index = 0; index < draws.length; index++) draws[index]! &= POOL_ROWS - 1;
    return {
      noise: new Tensor(randomWords(POOL_ROWS * this.#poolWidth, [...stream, 'noise']), [POOL_ROWS, this.#poolWidth]),
      draws: new Tensor(draws, [this.#sites, mostRows]),
    };
  }

  #maskPool(rate: number): Value {
    const { graph } = this.#operations;
    if (!this.#maskPools.has(rate)) {
      const threshold = graph.literal('int32', [], Int32Array.of((rate - 0.5) * INT32_RANGE));
      const kept = graph.op('Cast', [graph.op('Greater', ['noise', threshold])], { to: ELEMENT.float32 });
      this.#maskPools.set(rate, arithmetic(graph).times(kept, 1 / (1 - rate)));
    }
    return this.#maskPools.get(rate)!;
  }
}

/** A cipher's key stream is the fastest seeded source of a million random numbers. */
function randomWords(count: number, stream: readonly (number | string)[]): Int32Array {
  const key = hash('sha256', JSON.stringify(stream), 'buffer');
  const bytes = createCipheriv('aes-256-ctr', key, Buffer.alloc(16)).update(Buffer.alloc(count * 4));
  return new Int32Array(bytes.buffer, bytes.byteOffset, count);
}
