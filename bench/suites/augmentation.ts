import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { diffArrays } from 'diff';
import { sum } from '#dist/base/collections.js';
import { formatCount } from '#dist/base/display.js';
import { openWorkbench, type StepResult, type Workbench } from '#dist/index.js';
import { DEFAULT_MASKED_MODEL } from '#dist/neural/encoder/masked-words.js';
import { runPeer, runUnderstudy, timed } from '../measure.js';
import { loadRealSets } from '../real-sets.js';
import type { BenchContext, Figure } from '../suite.js';

const CHILDREN = 100_000;
/** nlpaug gets a sample of the same posts, or it would take minutes. */
const POSTS_FOR_PEER = 16;

export default async function* augmentation({ data, scratch }: BenchContext): AsyncIterable<Figure> {
  const workspace = join(scratch, 'workspace');
  await loadRealSets(data, workspace, ['suicide-watch']);
  const workbench = openWorkbench(workspace);
  try {
    await workbench.import({ file: join(data, 'goemotions-train.tsv'), name: 'unlabelled', unlabelled: true });
    // truncate leaves unlabelled posts whole, so these get the label that they are assumed to have.
    const rows = [...workbench.samples('unlabelled')].map(({ text }) =>
      JSON.stringify({ text, label: 'non-suicidal' }),
    );
    for (const [name, lines] of Object.entries({ short: rows, thrice: [...rows, ...rows, ...rows] })) {
      const file = join(scratch, `${name}.jsonl`);
      writeFileSync(file, lines.join('\n'));
      await workbench.import({ file, name, scheme: 'binary' });
    }
    yield* withoutModels(workspace);
    yield* againstNlpaug(workbench, scratch);
  } finally {
    workbench.close();
  }
}

/** Few posts hold a listed phrase, so `rule` gets them three times over to reach its 100,000 children. */
async function* withoutModels(workspace: string): AsyncIterable<Figure> {
  for (const [augmenter, dataset, copies] of [
    ['rule', 'thrice', '10'],
    ['truncate', 'short', '5'],
    ['emoji', 'short', '3'],
  ] as const) {
    const words = ['augment', dataset, '--name', augmenter, '--with', augmenter, '--copies', copies, '--json'];
    const { stdout, seconds, peakMegabytes } = await runUnderstudy(workspace, ...words);
    const { children, parents }: StepResult<'augment'> = JSON.parse(stdout);
    yield {
      measure: `\`${augmenter}\`, seconds for ${formatCount(CHILDREN)} children`,
      value: (seconds * CHILDREN) / children,
      detail: `${formatCount(children)} children of ${formatCount(parents)} short posts in ${seconds.toFixed(1)} s, whole command`,
      atMost: 10,
    };
    yield { measure: `\`${augmenter}\`, peak MB`, value: peakMegabytes, atMost: 1024 };
  }
}

/** Neither side's loading is timed. Ours includes the pattern and meaning checks and storing, and counts only kept children. */
async function* againstNlpaug(workbench: Workbench, scratch: string): AsyncIterable<Figure> {
  const augment = (dataset: string, copies: number): Promise<StepResult<'augment'>> =>
    workbench.augment({ dataset, name: `${dataset}-more`, with: ['contextual'], copies });
  await workbench.select({ dataset: 'suicide-watch-train', name: 'warm-up', count: 200, seed: 1 });
  await augment('warm-up', 1);

  const workloads = [];
  // `batch` is nlpaug's: long posts lose more to padding than they gain from a batch.
  for (const { title, dataset, count, copies, batch } of [
    { title: 'short posts, 10 copies', dataset: 'short', count: 1500, copies: 10, batch: 32 },
    { title: 'Reddit posts, 1 copy', dataset: 'suicide-watch-dev', count: 200, copies: 1, batch: 1 },
  ]) {
    const { name } = await workbench.select({ dataset, name: `${dataset}-${count}`, count });
    const { result, seconds } = await timed(() => augment(name, copies));
    const members = [...workbench.samples(result.name)];
    const parents = new Map(members.filter(({ parent }) => !parent).map(({ id, text }) => [id, text]));
    const changed = members.flatMap(({ parent, text }) => (parent ? wordsChanged(parents.get(parent)!, text) : []));
    const meanWords = sum(changed) / changed.length;
    workloads.push({
      title,
      copies,
      batch,
      meanWords,
      words: Math.round(meanWords),
      rate: result.children / seconds,
      texts: evenSpread([...parents.values()], POSTS_FOR_PEER),
    });
  }

  const task = join(scratch, 'contextual.json');
  writeFileSync(task, JSON.stringify({ model: DEFAULT_MASKED_MODEL, workloads }));
  const peer = await runPeer<{ version: string; rates: number[] }>('contextual.py', task);
  for (const [index, { title, words, meanWords, rate }] of workloads.entries()) {
    // It makes one pass for each word, so its rate scales to our mean, which is no whole number.
    const theirs = (peer.rates[index]! * words) / meanWords;
    yield {
      measure: `\`contextual\`, ${title}: times nlpaug`,
      value: rate / theirs,
      detail: `${rate.toFixed(0)} against nlpaug ${peer.version}'s ${theirs.toFixed(1)} children/s; words changed in each: ${meanWords.toFixed(1)}`,
      atLeast: 5,
    };
  }
}

function wordsChanged(parent: string, child: string): number {
  return sum(diffArrays(parent.split(/\s+/), child.split(/\s+/)).map(({ added, count }) => (added ? count : 0)));
}

/** Texts from the middle of equal bands of length, so that a few stand for all. */
function evenSpread(texts: readonly string[], count: number): string[] {
  const sorted = texts.toSorted((first, second) => first.length - second.length);
  return Array.from({ length: count }, (_, band) => sorted[Math.floor(((band + 0.5) * sorted.length) / count)]!);
}
