import { median, runUnderstudy } from '../measure.js';
import type { BenchContext, Figure } from '../suite.js';

export default async function* startUp({ scratch }: BenchContext): AsyncIterable<Figure> {
  const seconds: number[] = [];
  while (seconds.length < 11) seconds.push((await runUnderstudy(scratch, '--help')).seconds);
  yield { measure: '`understudy --help`, ms', value: median(seconds) * 1000, detail: 'median of 11', atMost: 200 };
}
