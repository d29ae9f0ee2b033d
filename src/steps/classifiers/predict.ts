import type { z } from 'zod';
import { batches } from '../../base/collections.js';
import { UsageError } from '../../base/errors.js';
import { breathe } from '../../base/work.js';
import { explain, type WordEffect } from '../../classify/explain.js';
import type { Prediction } from '../../classify/predict.js';
import { withoutProgress } from '../../classify/quiet.js';
import { readTexts } from '../../corpus/formats/texts.js';
import type { StepContext } from '../core/step.js';
import type { predictOptions } from './index.js';
import { type OpenClassifier, openClassifier } from './open.js';

type Options = z.output<typeof predictOptions>;

export interface PredictedLine extends Prediction {
  /** The post's row in the file, or its place in `texts`, from 1. */
  readonly row: number;
  readonly explanation?: readonly WordEffect[];
}

const POSTS_A_BATCH = 256;

export async function run(options: Options, context: StepContext): Promise<AsyncIterable<PredictedLine>> {
  if ((options.file === undefined) === (options.texts === undefined)) {
    throw new UsageError('Give the posts in one way: a file, - for standard input, or --texts.');
  }
  return predictAll(await openClassifier(options.classifier, context, options), options, context);
}

async function* predictAll(
  open: OpenClassifier,
  options: Options,
  context: StepContext,
): AsyncGenerator<PredictedLine> {
  const { file, texts } = options;
  const source = texts ? [texts.map((text, index) => ({ row: index + 1, text }))] : readTexts(file!, options);
  const work = withoutProgress(context);
  let done = 0;
  for await (const arrived of source) {
    for (const batch of batches(arrived, POSTS_A_BATCH)) {
      const posts = batch.map(({ text }) => text);
      for (const [index, prediction] of (await open.predict(posts, work)).entries()) {
        const line = { row: batch[index]!.row, ...prediction };
        if (!options.explain) yield line;
        else if (line.label === null) yield { ...line, explanation: [] };
        else yield { ...line, explanation: await explain(open.classifier, posts[index]!, line.label, work) };
      }
      done += batch.length;
      context.emit({ type: 'progress', task: 'Predicting', done, total: texts?.length, unit: 'posts' });
      await breathe(context);
    }
  }
}

/** Tab-separated: row, label, confidence and rule, then any votes for that label, then any explanation. */
export function present({ row, label, confidence, reason, votes, explanation = [] }: PredictedLine): string {
  if (label === null) return [row, 'not assessed', '-', reason].join('\t');
  const details = [
    Object.entries(votes).map(([member, vote]) => `${member} ${vote[label]!.toFixed(2)}`),
    explanation.map(({ word, effect }) => `${word} +${effect.toFixed(2)}`),
  ];
  const extra = details.filter((list) => list.length > 0).map((list) => list.join(', '));
  return [row, label, confidence!.toFixed(3), reason, ...extra].join('\t');
}
