import { statSync } from 'node:fs';
import { z } from 'zod';
import { Failure } from '../base/errors.js';
import { readText } from '../corpus/formats/decode.js';
import { parseJson } from '../corpus/formats/json.js';
import { LONGEST_POST } from '../corpus/formats/limits.js';
import { OUTCOMES } from './flow.js';
import { CONSENSUS } from './verdicts.js';

const LARGEST_BYTES = 100e6;

const answersFile = z.object({
  /** Names the dataset's content and the questions. */
  review: z.string(),
  questionnaire: z.string(),
  reviewer: z
    .string()
    .trim()
    .min(1)
    .max(80)
    .refine((name) => name !== CONSENSUS),
  queue: z.enum(['spot-check', 'suspects']),
  decisions: z.array(
    z.object({
      sample: z.string(),
      outcome: z.enum(OUTCOMES),
      answers: z.record(z.string(), z.array(z.string())),
      edit: z.string().trim().min(1).max(LONGEST_POST).optional(),
      at: z.iso.datetime(),
    }),
  ),
});

/** What a packet saves. */
export type AnswersFile = z.output<typeof answersFile>;

export async function readAnswersFile(path: string): Promise<AnswersFile> {
  const isTooLarge = (statSync(path, { throwIfNoEntry: false })?.size ?? 0) > LARGEST_BYTES;
  if (isTooLarge) throw new Failure(`${path} is over the limit of 100 MB for a file of answers.`);
  const parsed = answersFile.safeParse(parseJson(await readText(path)));
  if (parsed.success) return parsed.data;
  const [field] = parsed.error.issues[0]!.path;
  throw new Failure(
    `${path} is not a file of answers${field ? ` (its "${String(field)}" is not valid)` : ''}. Ask the reviewer for the .json file that "Save answers" makes.`,
  );
}
