import type { InferenceSession } from 'onnxruntime-node';
import { range } from '../../base/collections.js';
import type { Work } from '../../base/work.js';
import type { ModelFiles } from '../hub.js';
import type { Precision } from '../linear.js';
import { Weights } from '../safetensors.js';
import { openSession } from '../session.js';
import { Tokenizer } from '../tokenizer.js';
import { ROW_ALIGNMENT, roundUp } from './attention.js';
import { chatTemplate } from './chat-template.js';
import type { Engine, LanguageModel, Sequence } from './engine.js';
import { fillFromEnd, KeyCache } from './key-cache.js';
import { type LlamaConfig, readLlamaConfig } from './llama-config.js';
import { llamaGraph } from './llama-graph.js';
import { PrefixCache } from './prefix-cache.js';
import { indices, maskOf, rowOf, steadyOptions } from './tensors.js';

/** A long prompt is read in stretches, which bounds the memory for its attention scores. */
const LONGEST_STRETCH = 192;
/** A single row would go through a different kernel, which rounds differently. */
const SHORTEST_STRETCH = 2;

export async function openLlama(model: ModelFiles, precision: Precision, work: Work): Promise<LanguageModel> {
  const config = readLlamaConfig(model);
  const tokenizer = new Tokenizer(model);
  const render = chatTemplate(model, tokenizer);
  const graph = llamaGraph(config, Weights.of(model), precision);
  const session = await openSession(graph, model, work, steadyOptions(config.heads * config.group));
  return {
    engine: new LlamaEngine(session, config),
    tokenizer,
    prompt: (messages, opening) => ({
      source: [],
      tokens: tokenizer.encodeMarkup(render(messages) + tokenizer.escape(opening)),
    }),
  };
}

class LlamaEngine implements Engine {
  readonly contextTokens: number;
  readonly #session: InferenceSession;
  readonly #cache: KeyCache;
  readonly #prefixes: PrefixCache;
  /** In the order of their slots. */
  readonly #running: Sequence[] = [];

  constructor(session: InferenceSession, config: LlamaConfig) {
    this.contextTokens = config.contextTokens;
    this.#session = session;
    this.#cache = new KeyCache(config.layers, config, config.contextTokens);
    this.#prefixes = new PrefixCache(this.#cache);
  }

  hasRoomFor(sequence: Sequence): boolean {
    return this.#cache.canHold([...this.#running, sequence].map(({ longest }) => longest));
  }

  async step(newcomer?: Sequence): Promise<Map<Sequence, Float32Array>> {
    if (!newcomer) {
      this.#cache.makeRoom();
      return this.#run(this.#running, []);
    }
    const { tokens } = newcomer;
    const slot = this.#cache.addSlot(tokens.length);
    const unread = (): number[] => tokens.slice(this.#cache.lengths[slot]);
    this.#prefixes.restore(slot, tokens.slice(0, -SHORTEST_STRETCH));
    while (unread().length >= LONGEST_STRETCH + SHORTEST_STRETCH)
      await this.#run([], unread().slice(0, LONGEST_STRETCH));
    const logits = await this.#run(this.#running, unread(), newcomer);
    this.#prefixes.remember(slot, tokens);
    this.#running.push(newcomer);
    return logits;
  }

  remove(sequence: Sequence): void {
    const slot = this.#running.indexOf(sequence);
    this.#cache.removeSlot(slot);
    fillFromEnd(this.#running, slot);
  }

  /** Advances `running` by a token each, and the last slot by `stretch`, which ends the prompt of any `newcomer`. */
  async #run(
    running: readonly Sequence[],
    stretch: readonly number[],
    newcomer?: Sequence,
  ): Promise<Map<Sequence, Float32Array>> {
    const cache = this.#cache;
    const promptSlot = cache.lengths.length - 1;
    const known = stretch.length > 0 ? cache.lengths[promptSlot]! : 0;
    const columns = roundUp(Math.max(1, known + stretch.length), ROW_ALIGNMENT);
    const runningPositions = cache.lengths.slice(0, running.length);
    const promptPositions = stretch.map((_, row) => known + row);
    const rows = running.length + stretch.length;
    const withOwn = (position: number): number => position + 1;
    const outputs = await this.#session.run({
      tokens: indices([...running.map(({ tokens }) => tokens.at(-1)!), ...stretch]),
      positions: indices([...runningPositions, ...promptPositions], [rows, 1]),
      rowCounts: indices([running.length, stretch.length]),
      wanted: indices([...range(running.length), ...(stretch.length > 0 ? [rows - 1] : [])]),
      runningMask: maskOf(runningPositions.map(withOwn), [running.length, 1, 1, 1, cache.width + 1]),
      promptMask: maskOf(promptPositions.map(withOwn), [stretch.length, columns]),
      known: indices([known]),
      padding: indices([columns - known - stretch.length]),
      ...cache.feeds('running', 0, running.length),
      ...cache.feeds('prompt', promptSlot, 1),
    });
    for (const slot of running.keys()) cache.append(slot, outputs, slot, 1);
    cache.append(promptSlot, outputs, running.length, stretch.length);
    const answered = newcomer ? [...running, newcomer] : running;
    return new Map(answered.map((sequence, row) => [sequence, rowOf(outputs.logits!, row)]));
  }
}
