import { range, sum } from '../base/collections.js';
import { Random } from '../base/random.js';
import { type Candidate, DEFAULT_MASKED_MODEL, maskedWords } from '../neural/encoder/masked-words.js';
import { verbForms } from '../text/inflections.js';
import { overlaps, type Span } from '../text/span.js';
import { type TaggedToken, tagTokens } from '../text/tags.js';
import { type Token, tokenize } from '../text/tokens.js';
import type { Augmenter, Draft, Source } from './augmenter.js';
import { distinctDrafts } from './edits.js';
import type { Reader } from './reading.js';
import { isFixedWord, maySubstitute, WordSenses } from './substitutes.js';
import { replaceWords, standsAlone, wholeSentences } from './words.js';

const CONTENT_TAGS = new Set(['NOUN', 'VERB', 'ADJ', 'ADV']);
const MOST_MASKS = 12;
/** Masked words this close would hide each other's context. */
const LEAST_GAP = 3;
/** The model reads a mask's sentence, or this many tokens of one that runs on. */
const LONGEST_CONTEXT = 48;
const CANDIDATES = 30;
/** Below this the model is guessing, and the word seldom fits. */
const LEAST_PROBABILITY = 0.001;
const COPIES_A_PASS = 4;
const SHARE_CHANGED = 0.5;

/** A stretch of a parent, and the positions of the tokens to mask in it. */
interface Cloze {
  readonly context: Span;
  readonly masked: readonly number[];
}

interface Site {
  readonly position: number;
  readonly candidates: readonly Candidate[];
}

/** Replaces words with what a masked language model expects there. One reading of a sentence serves several copies. */
export function contextualAugmenter(seed: number, reader: Reader, model = DEFAULT_MASKED_MODEL): Augmenter {
  const senses = new WordSenses();
  const namesRisk = new Map<string, boolean>();
  const isHarmless = (word: string): boolean => {
    if (!namesRisk.has(word)) namesRisk.set(word, reader.mentionsIn(word).length > 0);
    return !namesRisk.get(word);
  };
  return {
    name: 'contextual',
    model,
    mayDrift: true,
    async propose(sources, copies, work): Promise<Draft[][]> {
      const parents = sources.map((source) => {
        const tokens = tagTokens(tokenize(source.text));
        const random = new Random(seed, 'contextual', source.id);
        return { text: source.text, tokens, random, clozes: clozesOf(source, tokens, copies, random) };
      });
      const questions = parents.flatMap(({ text, tokens, clozes }) =>
        clozes.map(({ context: { start, end }, masked }) => ({
          text: text.slice(start, end),
          spans: masked.map((position) => ({
            start: tokens[position]!.start - start,
            end: tokens[position]!.end - start,
          })),
        })),
      );
      const answers = (await maskedWords(model, questions, CANDIDATES, work)).flat();
      let answered = 0;
      const sitesByParent = parents.map(({ tokens, clozes }) =>
        clozes
          .flatMap(({ masked }) => masked)
          .map((position) => {
            const { normal: word, lemma } = tokens[position]!;
            const ownForms = verbForms(lemma);
            const candidates = answers[answered++]!.candidates.filter(
              (other) =>
                other.probability >= LEAST_PROBABILITY &&
                !ownForms.includes(other.word) &&
                maySubstitute(word, other.word) &&
                isHarmless(other.word),
            );
            return { position, word, candidates };
          }),
      );
      await senses.learn(
        sitesByParent.flat().flatMap(({ word, candidates }) => candidates.flatMap((other) => [word, other.word])),
        work,
      );
      return parents.map(({ text, tokens, random }, index) => {
        const sites = sitesByParent[index]!.map((site) => ({
          ...site,
          candidates: site.candidates.filter(({ word }) => senses.areClose(site.word, word)),
        }))
          .filter(({ candidates }) => candidates.length > 0)
          .sort((first, second) => first.position - second.position);
        return sites.length === 0 ? [] : distinctDrafts(text, copies, () => drawDraft(sites, tokens, random));
      });
    },
  };
}

function clozesOf({ text, mentions }: Source, tokens: readonly TaggedToken[], copies: number, random: Random): Cloze[] {
  const open = tokens.flatMap((token, position) =>
    CONTENT_TAGS.has(token.tag) &&
    /^(?:[a-z]{3,}|[A-Z]{3,})$/.test(token.text) &&
    !isFixedWord(token.normal) &&
    standsAlone(text, token) &&
    !mentions.some((mention) => overlaps(mention, token))
      ? position
      : [],
  );
  const contexts = contextsOf(text, tokens);
  const waiting = new Set(random.shuffleInPlace(open));
  return range(Math.ceil(copies / COPIES_A_PASS)).flatMap(() => {
    const masked: number[] = [];
    for (const position of waiting) {
      if (masked.length === MOST_MASKS) break;
      if (masked.some((other) => Math.abs(other - position) < LEAST_GAP)) continue;
      masked.push(position);
      waiting.delete(position);
    }
    const byContext = Map.groupBy(
      masked.sort((first, second) => first - second),
      (position) => contexts[position]!,
    );
    return Array.from(byContext, ([context, positions]) => ({ context, masked: positions }));
  });
}

/** For each token, the stretch that the model reads with it. */
function contextsOf(text: string, tokens: readonly Token[]): Span[] {
  const contexts: Span[] = [];
  for (const sentence of wholeSentences(text)) {
    let end = contexts.length;
    while (end < tokens.length && tokens[end]!.start < sentence.end) end++;
    const length = end - contexts.length;
    const size = Math.ceil(length / Math.ceil(length / LONGEST_CONTEXT));
    while (contexts.length < end) {
      const part = tokens.slice(contexts.length, Math.min(end, contexts.length + size));
      const context = { start: part[0]!.start, end: part.at(-1)!.end };
      contexts.push(...part.map(() => context));
    }
  }
  return contexts;
}

function drawDraft(sites: readonly Site[], tokens: readonly Token[], random: Random): Draft {
  const certain = random.pick(sites);
  const chosen: Site[] = [];
  for (const site of sites) {
    const clear = [certain, ...chosen.slice(-1)].every(
      ({ position }) => Math.abs(site.position - position) >= LEAST_GAP,
    );
    if (site === certain || (clear && random.float() < SHARE_CHANGED)) chosen.push(site);
  }
  return chosen.flatMap(({ position, candidates }) => {
    // The square root keeps one likely word from filling every copy.
    let left = random.float() * sum(candidates.map(({ probability }) => Math.sqrt(probability)));
    const drawn = candidates.find(({ probability }) => {
      left -= Math.sqrt(probability);
      return left < 0;
    });
    return replaceWords(tokens, position, position, (drawn ?? candidates[0]!).word);
  });
}
