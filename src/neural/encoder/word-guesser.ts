import { Tensor } from 'onnxruntime-node';
import { range } from '../../base/collections.js';
import { UsageError } from '../../base/errors.js';
import { breathe, type Work } from '../../base/work.js';
import type { ModelFiles } from '../hub.js';
import { openSession } from '../session.js';
import type { Tokenizer } from '../tokenizer.js';
import { equalLengthBatches, TOKENS_IN_CACHE } from './batching.js';
import { readCheckpoint } from './checkpoint.js';
import { type Chunker, chunkerFor } from './chunks.js';
import { encode } from './encoder.js';
import { maskedWordHead } from './heads.js';
import { type Arithmetic, inferenceGraph } from './inference.js';
import type { Candidate, Guess, MaskedText } from './masked-words.js';

export type WordGuesser = (texts: readonly MaskedText[], count: number, work: Work) => Promise<Guess[][]>;

/** Byte-level and SentencePiece vocabularies start a word's first token with one of these. */
const SPACE_MARKS = /^[Ġ▁]/;

interface Gap {
  /** The token that the mask hides, if the word is a single one. */
  readonly original: number | undefined;
  readonly afterSpace: boolean;
  guess?: Guess;
}

export async function openWordGuesser(model: ModelFiles, arithmetic: Arithmetic, work: Work): Promise<WordGuesser> {
  const checkpoint = readCheckpoint(model);
  const chunker = chunkerFor(model, checkpoint);
  const mask = maskToken(chunker.tokenizer);
  if (mask === undefined || !checkpoint.weights.has(`${checkpoint.family.maskedWords?.hidden}.weight`)) {
    throw new UsageError(`${model.name} cannot fill in masked words. Choose a pretrained DistilBERT, BERT or RoBERTa.`);
  }
  const graph = await inferenceGraph(
    checkpoint,
    chunker,
    arithmetic,
    (operations, layout) => {
      const masked = encode(operations, layout, operations.graph.input('masks', 'int32', ['masks']));
      return operations.softmax(maskedWordHead(operations, masked), 0);
    },
    { masks: new Tensor(Int32Array.of(1, 2, 3)) },
  );
  const session = await openSession(graph, model, work, { intraOpNumThreads: 1 });
  const vocabulary = checkpoint.weights.need(`${checkpoint.family.maskedWords!.output}.weight`).shape[0]!;
  const words = { afterSpace: wholeWords(chunker, vocabulary, true), atStart: wholeWords(chunker, vocabulary, false) };

  return async (texts, count, work) => {
    const masked = texts.map((text) => withMasks(chunker, text, mask));
    const sequences: Int32Array[] = [];
    const gapsOf: Gap[][] = [];
    for (const { tokens, gaps } of masked) {
      const waiting = [...gaps];
      for (const sequence of chunker.sequences(tokens)) {
        const own = waiting.splice(0, sequence.filter((token) => token === mask).length);
        if (own.length === 0) continue;
        sequences.push(sequence);
        gapsOf.push(own);
      }
    }
    for (const { members, ids } of equalLengthBatches(sequences, TOKENS_IN_CACHE)) {
      await breathe(work);
      const masks = Int32Array.from(range(ids.size).filter((place) => ids.data[place] === mask));
      const probabilities = (await session.run({ ids, masks: new Tensor(masks) })).rows!.data as Float32Array;
      for (const [index, gap] of members.flatMap((member) => gapsOf[member]!).entries()) {
        const row = probabilities.subarray(index * vocabulary, (index + 1) * vocabulary);
        const candidates = likeliest(row, gap.afterSpace ? words.afterSpace : words.atStart, count);
        gap.guess = { original: gap.original === undefined ? 0 : row[gap.original]!, candidates };
      }
    }
    return masked.map(({ gaps }) => gaps.map((gap) => gap.guess!));
  };
}

function maskToken(tokenizer: Tokenizer): number | undefined {
  return tokenizer.id(tokenizer.special('mask') ?? '[MASK]') ?? tokenizer.id('<mask>');
}

/** Gaps come in the order of the spans, which must be that of the text. */
function withMasks(chunker: Chunker, { text, spans }: MaskedText, mask: number): { tokens: number[]; gaps: Gap[] } {
  const parts: number[][] = [];
  const gaps: Gap[] = [];
  let done = 0;
  for (const { start, end } of spans) {
    if (start < done) throw new Error('Masked spans must be in order and must not overlap.');
    const afterSpace = start > done && text[start - 1] === ' ';
    const wordStart = afterSpace ? start - 1 : start;
    const hidden = chunker.tokens(text.slice(wordStart, end));
    parts.push(chunker.tokens(text.slice(done, wordStart)), [mask]);
    gaps.push({ original: hidden.length === 1 ? hidden[0] : undefined, afterSpace });
    done = end;
  }
  return { tokens: [...parts, chunker.tokens(text.slice(done))].flat(), gaps };
}

/** Each token's spelling if it is a whole word of letters in such a place. */
function wholeWords(chunker: Chunker, vocabulary: number, afterSpace: boolean): (string | undefined)[] {
  const { tokenizer } = chunker;
  const markAt = (text: string): string => SPACE_MARKS.exec(tokenizer.token(chunker.tokens(text)[0]!)!)?.[0] ?? '';
  const spaceMark = markAt(' a');
  const mark = afterSpace ? spaceMark : markAt('a');
  return range(vocabulary).map((id) => {
    const token = tokenizer.token(id) ?? '';
    const word = token.slice(mark.length);
    const isWhole = token.startsWith(mark) && /^[A-Za-z]+$/.test(word) && tokenizer.id(spaceMark + word) !== undefined;
    return isWhole ? word : undefined;
  });
}

function likeliest(row: Float32Array, words: readonly (string | undefined)[], count: number): Candidate[] {
  const best: Candidate[] = [];
  let floor = 0;
  for (let id = 0; id < row.length; id++) {
    const probability = row[id]!;
    if (probability <= floor || words[id] === undefined) continue;
    best.splice(best.findLastIndex((other) => other.probability >= probability) + 1, 0, {
      word: words[id]!,
      probability,
    });
    if (best.length > count) floor = best.pop()!.probability;
  }
  return best;
}
