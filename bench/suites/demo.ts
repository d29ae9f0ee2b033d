import { join } from 'node:path';
import type { Evaluation } from '#dist/evaluate/evaluation.js';
import { FRESH_POSTS } from '../fresh-posts.js';
import { runUnderstudy } from '../measure.js';
import { loadRealSets } from '../real-sets.js';
import type { BenchContext, Figure } from '../suite.js';

export default async function* demo({ data, scratch }: BenchContext): AsyncIterable<Figure> {
  const real = join(data, 'suicide-watch-9k.xlsx');
  const { stdout, seconds, peakMegabytes } = await runUnderstudy(scratch, 'demo', '--real', real, '--json');
  const results = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).result);
  yield { measure: 'Whole demo, s', value: seconds, detail: `${Math.round(peakMegabytes)} MB at most`, atMost: 300 };
  yield { measure: 'Fresh posts accepted', value: results[0].accepted, atLeast: 112 };
  await runUnderstudy(scratch, 'export', 'demo-posts', '--to', FRESH_POSTS);

  await loadRealSets(data, scratch, ['suicide-watch']);
  const onTestPart = await runUnderstudy(
    scratch,
    'evaluate',
    'demo-fresh,demo-with-starter',
    'suicide-watch-test',
    '--json',
  );
  const whole: Evaluation = results.at(-1);
  const part: Evaluation = JSON.parse(onTestPart.stdout);
  for (const [index, title] of ['fresh posts alone', 'with the starter corpus'].entries()) {
    yield {
      measure: `Macro-F1 on suicide-watch, ${title}`,
      value: whole.classifiers[index]!.macroF1,
      detail: `${part.classifiers[index]!.macroF1.toFixed(3)} on the test part alone; keywords ${whole.baselines.keywords?.macroF1.toFixed(3)}`,
      atLeast: index === 0 ? 0.87 : undefined,
    };
  }
}
