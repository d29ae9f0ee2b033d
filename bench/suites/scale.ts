import { createWriteStream, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { formatCount } from '#dist/base/display.js';
import { chatServer, replyBodies, SERVED_MODEL } from '../chat-server.js';
import { runUnderstudy } from '../measure.js';
import { type Call, type Cost, INTERFACES } from '../scale/interfaces.js';
import { article, postsAsCsv } from '../scale/posts.js';
import type { BenchContext, Figure } from '../suite.js';

const MOST_MEGABYTES = 2000;
const STREAMING = ['import', 'filter', 'export', 'predict'];
const [SMALL, LARGE, HUGE] = [1000, 100_000, 1_000_000];

interface Timed extends Call {
  /** The most posts that it is timed on. */
  readonly largest?: number;
}

interface Inputs {
  readonly size: number;
  readonly file: string;
  readonly articleFile: string;
  readonly serverUrl: string;
}

/** Each step draws on what the ones before it have made. Those that train many times or call a model stop at a smaller size. */
function callsOn({ size, file, articleFile, serverUrl }: Inputs, out: string): Timed[] {
  const dataset = 'posts';
  const model = { model: `openai:${SERVED_MODEL}`, baseUrl: [serverUrl], concurrency: 256 };
  const search = { dataset, population: 10, generations: 1, folds: 3 };
  const improve = { dataset, name: 'improved', real: 'real-train', allowRemote: ['real-train'], learner: 'svm' };
  const study = { name: 'study', synthetic: [dataset], real: 'real-train', test: ['real-test'], learner: ['svm'] };
  return [
    { step: 'import', options: { file, name: dataset, synthetic: true } },
    { step: 'show', options: { name: dataset } },
    { step: 'select', options: { dataset, name: 'some', count: 500 } },
    { step: 'split', options: { dataset } },
    { step: 'merge', options: { datasets: ['posts-dev', 'posts-test'], name: 'merged' } },
    { step: 'filter', options: { dataset, name: 'kept' } },
    { step: 'export', options: { name: dataset, to: `${out}.jsonl` } },
    { step: 'predict', options: { classifier: 'svm', file } },
    { step: 'evaluate', options: { classifier: 'svm', dataset } },
    { step: 'review', options: { dataset, packet: `${out}.html` } },
    { step: 'audit', options: { dataset, against: 'real' } },
    { step: 'report', options: { name: dataset, to: `${out}.md` } },
    { step: 'verify', options: { name: dataset } },
    { step: 'relabel', options: { dataset, name: 'relabelled', judge: 'svm' } },
    { step: 'augment', options: { dataset, name: 'more', with: ['truncate'] } },
    { step: 'train', options: { datasets: [dataset], name: 'trained', learner: 'svm' } },
    { step: 'screen', options: { file: articleFile }, largest: LARGE },
    { step: 'generate', options: { name: 'written', count: size, ...model }, largest: LARGE },
    { step: 'improve', options: { ...improve, rounds: 1, ...model }, largest: LARGE },
    { step: 'study', options: { ...study, realSizes: ['50', '500'], repeats: 2 }, largest: LARGE },
    { step: 'tune', options: { ...search, name: 'tuned' }, largest: SMALL },
    { step: 'analyse', options: { ...search, name: 'analysed' }, largest: SMALL },
    { step: 'remove', options: { name: dataset, cascade: true } },
  ];
}

function* figuresOf({ step }: Call, size: number, costs: ReadonlyMap<string, Cost>): Iterable<Figure> {
  const measure = `\`${step}\`, ${formatCount(size)} posts`;
  const each = (shown: (cost: Cost) => string): string =>
    [...costs].map(([way, cost]) => `${way} ${shown(cost)}`).join(', ');
  yield {
    measure: `${measure}, s`,
    value: costs.get('command')!.seconds,
    detail: each(({ seconds }) => seconds.toFixed(2)),
  };
  if (size === SMALL) return;
  yield {
    measure: `${measure}, peak MB`,
    value: Math.max(...[...costs.values()].map(({ peakMegabytes }) => peakMegabytes)),
    detail: each(({ peakMegabytes }) => peakMegabytes.toFixed(0)),
    atMost: STREAMING.includes(step) ? MOST_MEGABYTES : undefined,
  };
}

async function* timeEveryStep(inputs: Inputs, real: string, folder: string): AsyncIterable<Figure> {
  const timings = [];
  for (const [way, run] of Object.entries(INTERFACES)) {
    const workspace = join(folder, way);
    await runUnderstudy(workspace, 'import', real, '--name', 'real');
    await runUnderstudy(workspace, 'split', 'real');
    await runUnderstudy(workspace, 'fetch', 'starter');
    await runUnderstudy(workspace, 'train', 'starter', '--name', 'svm', '--learner', 'svm');
    timings.push({ way, run, workspace, calls: callsOn(inputs, join(folder, `${way}-out`)) });
  }
  for (const [index, call] of timings[0]!.calls.entries()) {
    if (inputs.size > (call.largest ?? HUGE)) continue;
    const costs = new Map<string, Cost>();
    for (const { way, run, workspace, calls } of timings) costs.set(way, await run(workspace, calls[index]!));
    yield* figuresOf(call, inputs.size, costs);
  }
}

/** `--full` adds a million posts, and needs 16 GB of memory. */
export default async function* scale({ scratch, full }: BenchContext): AsyncIterable<Figure> {
  const real = join(scratch, 'real.csv');
  await pipeline(postsAsCsv(SMALL, 'real'), createWriteStream(real));
  const server = await chatServer(replyBodies(LARGE + 10_000), 0);
  try {
    for (const size of full ? [SMALL, LARGE, HUGE] : [SMALL, LARGE]) {
      const folder = join(scratch, String(size));
      const [file, articleFile] = [join(folder, 'posts.csv'), join(folder, 'article.txt')];
      mkdirSync(folder);
      await pipeline(postsAsCsv(size, 'made'), createWriteStream(file));
      await pipeline(article(Math.min(size, LARGE)), createWriteStream(articleFile));
      yield* timeEveryStep({ size, file, articleFile, serverUrl: server.url }, real, folder);
      rmSync(folder, { recursive: true });
    }
  } finally {
    server.close();
  }
}
