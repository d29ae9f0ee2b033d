import { loadPack } from '../patterns/pack.js';
import { wordRuns } from './word-runs.js';

/** A post may well take up a phrase of its topic. This many words in a row are the prompt talking. */
const ECHOED_WORDS = 10;

/** True if a text repeats its prompt's instructions, or talks about the task of writing it. */
export function echoesPrompt(text: string, instructions = ''): boolean {
  if (loadPack('echo').test(text)) return true;
  if (!instructions) return false;
  const written = new Set(wordRuns(text, ECHOED_WORDS));
  return written.size > 0 && wordRuns(instructions, ECHOED_WORDS).some((run) => written.has(run));
}
