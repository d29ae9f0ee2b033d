import { z } from 'zod';
import { Tally } from '../base/collections.js';
import { packagePath } from '../base/paths.js';
import { Random } from '../base/random.js';
import { readYaml } from '../base/resources.js';
import { type Token, tokenize } from '../text/tokens.js';
import type { Augmenter, Draft, Source } from './augmenter.js';
import { distinctDrafts } from './edits.js';
import { NEGATIONS, valenceOf, wholeSentences, wordSet } from './words.js';

const emojiList = z.array(z.string().min(1)).min(1);
const emotion = z.strictObject({ emoji: emojiList, cues: z.string().transform(wordSet) });
const emojiFile = z.strictObject({
  dark: z.record(z.string(), emotion),
  light: z.record(z.string(), emotion),
  otherwise: z.strictObject({ negative: emojiList, neutral: emojiList, positive: emojiList }),
});

/** A negation this many tokens before a word reverses it. */
const NEGATION_REACH = 3;
/** With no cue, words' valences must add up to this much to count as a feeling. */
const CLEAR_VALENCE = 2;
const SHARE_WITH_TWO = 0.3;

/** Adds one or two emoji after a sentence. It reads only the text: the label is not among its inputs. */
export function emojiAugmenter(seed: number, file: string = packagePath('topics', 'emoji.yaml')): Augmenter {
  const { dark, light, otherwise } = readYaml(file, emojiFile);
  const emotions = new Map(Object.entries({ ...dark, ...light }));
  const emotionOfCue = new Map([...emotions].flatMap(([name, { cues }]) => [...cues].map((cue) => [cue, name])));

  const feelingOf = (text: string, grave: boolean): { emoji: readonly string[]; cues: Token[] } => {
    const cues: Token[] = [];
    let valence = 0;
    let negatedAt = -Infinity;
    tokenize(text).forEach((token, position) => {
      if (token.kind === 'punctuation') negatedAt = -Infinity;
      const negated = position - negatedAt <= NEGATION_REACH;
      valence += negated ? -Math.max(0, valenceOf(token.normal)) : valenceOf(token.normal);
      if (!negated && emotionOfCue.has(token.normal)) cues.push(token);
      if (NEGATIONS.has(token.normal)) negatedAt = position;
    });
    const votes = Tally.of(cues.map((cue) => emotionOfCue.get(cue.normal)!));
    // A smile must not turn a statement of risk, or a mostly dark post, into a joke.
    const allowed = Object.keys(grave || valence < 0 ? dark : { ...dark, ...light });
    const name = allowed.filter((each) => votes.has(each)).sort((a, b) => votes.get(b)! - votes.get(a)!)[0];
    if (name) {
      return { emoji: emotions.get(name)!.emoji, cues: cues.filter((cue) => emotionOfCue.get(cue.normal) === name) };
    }
    const tone = grave || valence <= -CLEAR_VALENCE ? 'negative' : valence >= CLEAR_VALENCE ? 'positive' : 'neutral';
    return { emoji: otherwise[tone], cues: [] };
  };

  const draftsOf = ({ id, text, matches }: Pick<Source, 'id' | 'text' | 'matches'>, copies: number): Draft[] => {
    const sentences = wholeSentences(text);
    if (sentences.length === 0) return [];
    const { emoji, cues } = feelingOf(text, matches.length > 0);
    const places = [...cues.map((cue) => sentences.find(({ end }) => end >= cue.end)!), sentences.at(-1)!];
    const random = new Random(seed, 'emoji', id);
    return distinctDrafts(text, copies, () => {
      const { end } = random.pick(places);
      const added = random.pick(emoji) + (random.float() < SHARE_WITH_TWO ? random.pick(emoji) : '');
      return [{ start: end, end, text: ` ${added}` }];
    });
  };
  return {
    name: 'emoji',
    mayDrift: false,
    propose: async (sources, copies) => sources.map((source) => draftsOf(source, copies)),
  };
}
