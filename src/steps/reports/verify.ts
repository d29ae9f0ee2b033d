import { createHash } from 'node:crypto';
import type { z } from 'zod';
import { digest } from '../../base/digest.js';
import { Failure, UsageError } from '../../base/errors.js';
import type { Study } from '../../experiments/study/results.js';
import type { StepContext } from '../core/step.js';
import { visitMembers } from '../data/reading.js';
import type { verifyOptions } from './index.js';

export interface Verified {
  readonly name: string;
  readonly digest: string;
  readonly checked: boolean;
}

/** Covers a dataset's texts and labels in order, or a study's scores. The names of files do not count. */
export async function digestOf(name: string, context: StepContext): Promise<string> {
  const { kind, details } = context.workspace.items.get(name);
  if (kind === 'study') return `figures-${digest((details as Study).tests.map(({ arms }) => arms))}`;
  if (kind !== 'dataset') throw new UsageError(`"${name}" is neither a dataset nor a study.`);
  const content = createHash('sha256');
  await visitMembers(context.workspace.dataset(name), { task: `Reading ${name}` }, context, ({ text, label }) => {
    content.update(JSON.stringify([text, label]));
  });
  return `posts-${digest(content.digest('hex'))}`;
}

export async function run(options: z.output<typeof verifyOptions>, context: StepContext): Promise<Verified> {
  const { name, digest: expected } = options;
  const found = await digestOf(name, context);
  if (expected === undefined || expected === found) return { name, digest: found, checked: expected !== undefined };
  const advice = found.startsWith('posts')
    ? 'Its posts or labels differ: check that the file is the same edition, unedited.'
    : 'Its figures differ: compare the two reports. Another release or processor can move the last digits.';
  throw new Failure(`${name} has the digest ${found}, and not ${expected}. ${advice}`);
}

export function present({ name, digest, checked }: Verified): string {
  return `${name}: ${digest}${checked ? ', as expected' : ''}`;
}
