import type { z } from 'zod';
import { batches } from '../../base/collections.js';
import { formatCount } from '../../base/display.js';
import { Failure, UsageError } from '../../base/errors.js';
import { breathe } from '../../base/work.js';
import { withoutProgress } from '../../classify/quiet.js';
import { decodeChunks } from '../../corpus/formats/decode.js';
import { loadPack, type Pack } from '../../patterns/pack.js';
import { formatOfArticle } from '../../text/article/formats.js';
import { type ArticleSentence, articleSentences } from '../../text/article/sentences.js';
import { isNonEnglish } from '../../text/language.js';
import type { StepContext } from '../core/step.js';
import type { screenOptions } from './index.js';

type Options = z.output<typeof screenOptions>;

export interface ScreenedSentence extends ArticleSentence {
  readonly method: boolean;
  /** False for a sentence in another language, of which `method: false` says nothing. */
  readonly assessed: boolean;
  readonly categories: readonly string[];
  readonly matches: readonly {
    readonly start: number;
    readonly end: number;
    readonly category: string;
    readonly words: string;
  }[];
  readonly advice: readonly string[];
}

/** Says of each sentence whether it describes a method, or null if it cannot tell. */
type Judge = (texts: readonly string[]) => Promise<(boolean | null)[]>;

const LONGEST_ARTICLE = 20_000_000;
const SENTENCES_A_BATCH = 256;
const GENERAL_ADVICE = 'Report the death or the attempt without saying how it was done.';

export async function run(options: Options, context: StepContext): Promise<AsyncIterable<ScreenedSentence>> {
  const pack = loadPack(options.pack);
  const judge =
    options.classifier && options.classifier !== 'patterns' ? await judgeBy(options.classifier, context) : undefined;
  const source = await readArticle(options);
  const sentences = await articleSentences(source, options.format ?? formatOfArticle(options.file, source));
  // An empty download must not pass for a clean article.
  if (options.fail && sentences.length === 0) throw new Failure('The article holds no text, so nothing was screened.');
  return screen(sentences, pack, judge, options, context);
}

async function readArticle({ file, encoding }: Options): Promise<string> {
  if (/\.(?:docx?|odt|pdf|rtf|pages)$/i.test(file)) {
    throw new UsageError(`Cannot read ${file}. Save it as plain text, Markdown or HTML.`);
  }
  if (file === '-' && process.stdin.isTTY) throw new UsageError('Name an article, or pipe one in.');
  let source = '';
  for await (const chunk of decodeChunks(file, encoding)) {
    source += chunk;
    if (source.length > LONGEST_ARTICLE) {
      throw new Failure(
        `The article is over the limit of ${formatCount(LONGEST_ARTICLE)} characters. Screen it in parts.`,
      );
    }
  }
  return source;
}

async function judgeBy(name: string, context: StepContext): Promise<Judge> {
  const { openClassifier } = await import('../classifiers/open.js');
  const { scheme, predict } = await openClassifier(name, context);
  if (scheme.name !== 'method') {
    throw new UsageError(
      `${name} is a classifier for the ${scheme.name} scheme. Screening needs one trained on the method scheme.`,
    );
  }
  return async (texts) =>
    (await predict(texts, withoutProgress(context))).map(({ label }) =>
      label === null ? null : scheme.atRisk.includes(label),
    );
}

async function* screen(
  sentences: readonly ArticleSentence[],
  pack: Pack,
  judge: Judge | undefined,
  { fail }: Options,
  context: StepContext,
): AsyncGenerator<ScreenedSentence> {
  let [done, found, unassessed] = [0, 0, 0];
  for (const batch of batches(sentences, SENTENCES_A_BATCH)) {
    const verdicts = await judge?.(batch.map(({ text }) => text));
    for (const [index, { line, text }] of batch.entries()) {
      const verdict = verdicts?.[index];
      const matched = verdict === false ? [] : pack.match(text);
      const method = verdict ?? matched.length > 0;
      const assessed = method || !(await isNonEnglish(text));
      const categories = [...new Set(matched.map(({ category }) => category))];
      const advice = categories.flatMap((category) => pack.categories.get(category) ?? []);
      if (method && categories.length === 0) advice.push(GENERAL_ADVICE);
      const matches = matched.map((match) => ({ ...match, words: text.slice(match.start, match.end) }));
      found += Number(method);
      unassessed += Number(!assessed);
      yield { line, text, method, categories, assessed, matches, advice };
    }
    done += batch.length;
    context.emit({ type: 'progress', task: 'Screening', done, total: sentences.length, unit: 'sentences' });
    await breathe(context);
  }
  const skipped = unassessed > 0 ? `; not assessed, as not in English: ${formatCount(unassessed)}` : '';
  const message = `Sentences that describe a method: ${formatCount(found)} of ${formatCount(done)}${skipped}.`;
  if (fail && found > 0) throw new Failure(message);
  context.emit({ type: 'note', message });
}

/** People see only the findings. */
export function present({ line, text, method, matches, advice }: ScreenedSentence): string {
  if (!method) return '';
  const details = [...matches.map(({ category, words }) => `${category}: "${words}"`), ...advice];
  return [`line ${line}: ${text}`, ...details.map((detail) => `  ${detail}`)].join('\n');
}
