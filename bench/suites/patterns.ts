import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatCount } from '#dist/base/display.js';
import { bundledDataset } from '#dist/corpus/bundled.js';
import type { Member } from '#dist/index.js';
import { loadPack } from '#dist/patterns/pack.js';
import { cleanText } from '#dist/text/clean.js';
import { median, timed } from '../measure.js';
import { loadRealSets } from '../real-sets.js';
import type { BenchContext, Figure } from '../suite.js';

const SENTENCES_TO_TIME = 30_000;

function matching(pack: string): (text: string) => boolean {
  return (text) => loadPack(pack).test(cleanText(text));
}

function scored(pack: string, members: readonly Member[], positive: string): Pick<Figure, 'value' | 'detail'> {
  const flagged = members.filter(({ text }) => matching(pack)(text));
  const right = flagged.filter(({ label }) => label === positive).length;
  const wanted = members.filter(({ label }) => label === positive).length;
  const [precision, recall] = [right / flagged.length, right / wanted].map((share) => share.toFixed(3));
  return {
    value: (2 * right) / (flagged.length + wanted),
    detail: `precision ${precision}, recall ${recall}; ${wanted} positives in ${formatCount(members.length)}`,
  };
}

export default async function* patterns(context: BenchContext): AsyncIterable<Figure> {
  const { members: news } = bundledDataset('news-test');
  yield { measure: 'Method patterns on news-test, F1', ...scored('method', news, 'method'), atLeast: 0.92 };
  for (const pack of ['dictionary-v1', 'dictionary-v2']) {
    yield { measure: `${pack} on news-test, F1`, ...scored(pack, news, 'method') };
  }

  // These sentences are dense with anchor words, so the prefilter spares less work than on ordinary news.
  const sentences = Array.from({ length: SENTENCES_TO_TIME }, (_, index) => news[index % news.length]!.text);
  const rounds: number[] = [];
  for (let round = 0; round < 3; round++) {
    rounds.push((await timed(() => sentences.map((text) => loadPack('method').match(cleanText(text))))).seconds);
  }
  yield { measure: 'Method patterns, sentences/s', value: SENTENCES_TO_TIME / median(rounds), atLeast: 15_000 };

  const lines = readFileSync(join(context.data, 'goemotions-train.tsv'), 'utf8').trimEnd().split('\n');
  const comments = lines.map((line) => line.split('\t')[0]!);
  for (const pack of ['method', 'dictionary-v1', 'dictionary-v2', 'ideation', 'unsafe']) {
    const { result, seconds } = await timed(() => comments.filter(matching(pack)).length);
    const detail = `of ${formatCount(comments.length)} comments assumed negative; ${formatCount(comments.length / seconds)} a second`;
    yield { measure: `${pack} pack, alarms on GoEmotions`, value: result, detail };
  }

  for (const { name, test } of await loadRealSets(context.data, join(context.scratch, 'workspace'))) {
    yield { measure: `Ideation patterns on ${name}-test, F1`, ...scored('ideation', test, 'suicidal') };
  }
}
