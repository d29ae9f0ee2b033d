import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { formatCount } from '#dist/base/display.js';
import { Random } from '#dist/base/random.js';
import { unwatched } from '#dist/base/work.js';
import { DEFAULT_EMBEDDING_MODEL, embed } from '#dist/neural/encoder/embed.js';
import { mean } from '#dist/stats/metrics.js';
import { runPeer, timed } from '../measure.js';
import { loadRealSets } from '../real-sets.js';
import { windowCutter } from '../same-tokens.js';
import type { BenchContext, Figure } from '../suite.js';

interface PeerOutcome {
  readonly version: string;
  readonly results: { seconds: number; vectors: number[][] }[];
}

/** Each with its window, and the share of the posts that it gets. */
const OTHER_MODELS = [
  ['sentence-transformers/all-MiniLM-L12-v2', 128, 0.5],
  ['intfloat/e5-small-v2', 512, 0.3],
  ['sentence-transformers/all-mpnet-base-v2', 384, 0.15],
] as const;

/** Neither side's time includes loading its model. Both include tokenising. */
async function* compare(model: string, sets: Record<string, string[]>, scratch: string): AsyncIterable<Figure> {
  const path = join(scratch, 'sets.json');
  await writeFile(path, JSON.stringify(Object.values(sets)));
  const { version, results } = await runPeer<PeerOutcome>('embedding.py', model, path);
  await embed(model, new Array(16).fill('warming up '.repeat(400)), unwatched);
  for (const [index, [kind, texts]] of Object.entries(sets).entries()) {
    const peer = results[index]!;
    const { result, seconds } = await timed(() => embed(model, texts, unwatched));
    const rate = (seconds: number): string => formatCount(texts.length / seconds);
    const name = `${model.split('/')[1]}, ${kind} posts`;
    yield {
      measure: `${name}, times sentence-transformers' speed`,
      value: peer.seconds / seconds,
      detail: `${rate(seconds)} against ${version}'s ${rate(peer.seconds)} posts/s on ${formatCount(texts.length)}`,
      atLeast: 3,
    };
    const cosines = result.map((vector, post) =>
      vector.reduce((dot, value, at) => dot + value * peer.vectors[post]![at]!, 0),
    );
    yield {
      measure: `${name}, mean cosine to its vectors`,
      value: mean(cosines),
      detail: `${mean(cosines).toFixed(4)}; lowest ${Math.min(...cosines).toFixed(4)}`,
      atLeast: 0.995,
    };
  }
}

export default async function* embedding({ data, scratch, full }: BenchContext): AsyncIterable<Figure> {
  const [set] = await loadRealSets(data, join(scratch, 'workspace'), ['suicide-watch']);
  const long = new Random('long').shuffled(set!.train.map(({ text }) => text));
  const short = (await readFile(join(data, 'goemotions-train.tsv'), 'utf8'))
    .split('\n')
    .map((line) => line.split('\t')[0]!);
  for (const [model, window, share] of [[DEFAULT_EMBEDDING_MODEL, 256, 1] as const, ...(full ? OTHER_MODELS : [])]) {
    const cut = await windowCutter(model, window);
    const sets = { long: long.slice(0, 800 * share).map(cut), short: short.slice(0, 5000 * share).map(cut) };
    yield* compare(model, sets, scratch);
  }
}
