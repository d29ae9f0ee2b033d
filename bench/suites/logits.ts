import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sum } from '#dist/base/collections.js';
import { unwatched } from '#dist/base/work.js';
import { bundledDataset } from '#dist/corpus/bundled.js';
import { Batcher } from '#dist/neural/decoder/batcher.js';
import { openLanguageModel } from '#dist/neural/decoder/service.js';
import { fetchModel } from '#dist/neural/hub.js';
import { LOCAL_MODEL_TYPES } from '#dist/providers/local.js';
import { indexOfLargest, mean } from '#dist/stats/metrics.js';
import { runPeer } from '../measure.js';
import type { BenchContext, Figure } from '../suite.js';

const MODELS = ['HuggingFaceTB/SmolLM2-1.7B-Instruct', 'google/flan-t5-base', 'google-t5/t5-small'];
const POSTS = 8;
const MOST_REPLY_TOKENS = 48;

function probabilitiesOf(logits: Float32Array): Float64Array {
  const peak = logits[indexOfLargest(logits)]!;
  const odds = Float64Array.from(logits, (logit) => Math.exp(logit - peak));
  const total = sum(odds);
  return odds.map((each) => each / total);
}

function divergence(truth: Float32Array, estimate: Float32Array): number {
  const estimated = probabilitiesOf(estimate);
  return sum(probabilitiesOf(truth).map((share, token) => share * Math.log(share / estimated[token]!)));
}

/** Each model writes greedily about starter posts, and PyTorch then reads the same tokens in float32. */
export default async function* logits({ scratch }: BenchContext): AsyncIterable<Figure> {
  const posts = [...bundledDataset('starter').members].filter((_, index) => index % 61 === 0).slice(0, POSTS);
  for (const name of MODELS) {
    const files = await fetchModel(name, LOCAL_MODEL_TYPES, unwatched);
    const model = await openLanguageModel(files, unwatched);
    const batcher = new Batcher(model.engine);
    const task = name.includes('t5') ? 'translate English to French' : 'Write a similar post';
    const cases = await Promise.all(
      posts.map(async ({ text }) => {
        const prompt = model.prompt([{ role: 'user', content: `${task}: ${text}` }], '');
        const rows: Float32Array[] = [];
        const reply: number[] = [];
        const choose = (row: Float32Array): number | undefined => {
          const token = indexOfLargest(row);
          if (rows.push(row) === MOST_REPLY_TOKENS || model.tokenizer.specialIds.has(token)) return undefined;
          reply.push(token);
          return token;
        };
        await batcher.run(prompt, MOST_REPLY_TOKENS, choose, unwatched.signal);
        return { tokens: { ...prompt, reply }, rows };
      }),
    );
    const [casesPath, outputPath] = [join(scratch, 'cases.json'), join(scratch, 'logits.bin')];
    writeFileSync(casesPath, JSON.stringify(cases.map(({ tokens }) => tokens)));
    const { version } = await runPeer<{ version: string }>('logits.py', files.folder, casesPath, outputPath);
    const all = new Float32Array(new Uint8Array(readFileSync(outputPath)).buffer);
    const pairs = cases
      .flatMap(({ rows }) => rows)
      .map((ours, row) => ({ ours, theirs: all.subarray(row * ours.length, (row + 1) * ours.length) }));
    const agreement = mean(pairs.map(({ ours, theirs }) => Number(indexOfLargest(ours) === indexOfLargest(theirs))));
    yield {
      measure: `${name}, KL divergence from PyTorch, nats a token`,
      value: mean(pairs.map(({ ours, theirs }) => divergence(theirs, ours))),
      detail: `the same likeliest token at ${(100 * agreement).toFixed(1)}% of ${pairs.length} positions; PyTorch ${version}, float32`,
      atMost: 0.02,
    };
  }
}
