import { createWriteStream, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { formatCount } from '#dist/base/display.js';
import { Random } from '#dist/base/random.js';
import { bundledDataset } from '#dist/corpus/bundled.js';
import { csvLine } from '#dist/corpus/formats/write.js';
import { openWorkbench, type Workbench } from '#dist/index.js';
import { runUnderstudy, timed } from '../measure.js';
import type { BenchContext, Figure } from '../suite.js';

const MOST_MEGABYTES = 2000;
const REPEATED_SHARE = 0.02;

/** Distinct posts of 10 to 200 words, 50 on average: random walks over the word pairs of the starter corpus. */
function* postsAsCsv(count: number): Generator<string> {
  const words = bundledDataset('starter').members.flatMap(({ text }) => text.split(/\s+/));
  const followers = new Map(words.map((word) => [word, [] as string[]]));
  words.forEach((word, place) => void followers.get(word)!.push(words[(place + 1) % words.length]!));
  const random = new Random('scale');
  yield csvLine(['text', 'label', 'author']);
  let text = '';
  for (let row = 0; row < count; row++) {
    if (row === 0 || random.float() > REPEATED_SHARE) {
      const post = [random.pick(words)];
      const length = Math.min(200, 10 - 40 * Math.log(1 - random.float()));
      while (post.length < length) post.push(random.pick(followers.get(post.at(-1)!)!));
      text = post.join(' ');
    }
    yield csvLine([text, random.below(2), `user${random.below(count)}`]);
  }
}

interface Timing {
  readonly words: readonly string[];
  call(workbench: Workbench): Promise<unknown>;
}

function timingsFor(file: string, exported: string): Timing[] {
  return [
    {
      words: ['import', file, '--name', 'posts', '--synthetic'],
      call: (workbench) => workbench.import({ file, name: 'posts', synthetic: true }),
    },
    { words: ['split', 'posts'], call: (workbench) => workbench.split({ dataset: 'posts' }) },
    {
      words: ['filter', 'posts', '--name', 'kept'],
      call: (workbench) => workbench.filter({ dataset: 'posts', name: 'kept' }),
    },
    {
      words: ['export', 'posts', '--to', exported],
      call: (workbench) => workbench.export({ name: 'posts', to: exported }),
    },
    {
      words: ['predict', 'svm', file],
      async call(workbench: Workbench): Promise<void> {
        for await (const _ of await workbench.predict({ classifier: 'svm', file }));
      },
    },
  ];
}

async function prepare(folder: string): Promise<Workbench> {
  const workbench = openWorkbench(folder);
  await workbench.fetch({ source: 'starter' });
  await workbench.train({ datasets: ['starter'], name: 'svm', learner: 'svm' });
  return workbench;
}

export default async function* scale({ scratch, full }: BenchContext): AsyncIterable<Figure> {
  for (const size of full ? [1000, 100_000, 1_000_000] : [1000, 100_000]) {
    const folder = join(scratch, String(size));
    const [commandSpace, file] = [join(folder, 'command'), join(folder, 'posts.csv')];
    (await prepare(commandSpace)).close();
    const workbench = await prepare(join(folder, 'library'));
    await pipeline(postsAsCsv(size), createWriteStream(file));
    for (const { words, call } of timingsFor(file, join(folder, 'posts.jsonl'))) {
      const { seconds, peakMegabytes } = await runUnderstudy(commandSpace, ...words);
      const library = await timed(() => call(workbench));
      const measure = `\`${words[0]}\`, ${formatCount(size)} posts`;
      const detail = `${formatCount(size / seconds)} posts/s; ${library.seconds.toFixed(2)} s through the library`;
      yield { measure: `${measure}, s`, value: seconds, detail };
      if (size > 1000) yield { measure: `${measure}, peak MB`, value: peakMegabytes, atMost: MOST_MEGABYTES };
    }
    workbench.close();
    rmSync(folder, { recursive: true });
  }
}
