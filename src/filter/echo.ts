import { remembering } from '../base/memo.js';
import { loadPack } from '../patterns/pack.js';
import { wordRuns } from './word-runs.js';

const runsOfInstructions = remembering((instructions: string) => new Set(wordRuns(instructions)));

/** True if a text repeats a long run of its prompt's instructions, or talks about the task of writing it. */
export function echoesPrompt(text: string, ...instructions: readonly string[]): boolean {
  if (loadPack('echo').test(text)) return true;
  const written = instructions.length > 0 ? wordRuns(text) : [];
  return instructions.map(runsOfInstructions).some((asked) => written.some((run) => asked.has(run)));
}
