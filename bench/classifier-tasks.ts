import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { batches, range } from '#dist/base/collections.js';
import { Random } from '#dist/base/random.js';
import type { Member } from '#dist/corpus/sample.js';
import { labelsOf, loadScheme } from '#dist/corpus/scheme.js';
import { runPeer } from './measure.js';
import type { RealSet } from './real-sets.js';

interface PeerOutcome {
  readonly predicted: number[];
  /** The same with balanced class weights, for tasks that are scored. */
  readonly balanced: number[];
  readonly fitSeconds: number;
  readonly predictSeconds: number;
}

export type Task = Pick<RealSet, 'scheme' | 'train' | 'test'>;

export const textsOf = (members: readonly Member[]): string[] => members.map(({ text }) => text);

export function labelIndexes(members: readonly Member[], scheme: string): number[] {
  const labels = labelsOf(loadScheme(scheme));
  return members.map(({ label }) => labels.indexOf(label!));
}

export async function askPeer(
  learner: string,
  tasks: readonly Task[],
  scored: boolean,
  scratch: string,
): Promise<{ version: string; outcomes: PeerOutcome[] }> {
  const path = join(scratch, 'tasks.json');
  const written = tasks.map(({ scheme, train, test }) => ({
    texts: textsOf(train),
    labels: labelIndexes(train, scheme),
    testTexts: textsOf(test),
    scored,
  }));
  await writeFile(path, JSON.stringify(written));
  return runPeer('svm.py', learner, path);
}

/** Each post is a random stretch of a real one, and has a word of its own, so that no cache can hold them all. */
export function* manyPosts(source: readonly string[], count: number): Generator<string> {
  const random = new Random('many posts');
  for (const batch of batches(range(count), 1000)) {
    const lines = batch.map((serial) => {
      const text = random.pick(source);
      const start = random.below(Math.max(1, text.length - 300));
      return JSON.stringify({ text: `${text.slice(start, start + 300)} x${serial.toString(36)}` });
    });
    yield `${lines.join('\n')}\n`;
  }
}
