import { z } from 'zod';
import { sum } from '../base/collections.js';
import { UsageError } from '../base/errors.js';
import type { Random } from '../base/random.js';
import { bundledNames, readYaml, resourcePath } from '../base/resources.js';
import type { Scheme } from '../corpus/scheme.js';

const phrases = z.array(z.string().min(1));

export const axesSchema = z.strictObject({
  /** Each axis fills the slot of its name with one of its values. */
  slots: z.record(z.string(), phrases.min(1)).default({}),
  /** In words. Every label gets the same lengths, so that length says nothing about the label. */
  lengths: z.array(z.int().min(1)).default([]),
  /** The ways in which a post can earn its label. */
  stances: z
    .array(
      z.strictObject({
        name: z.string().min(1),
        /** The label that it has in each scheme. */
        labels: z.record(z.string(), z.coerce.string()),
        weight: z.number().positive().default(1),
        /** Takes its situation from the topic's everyday subjects. */
        everyday: z.boolean().default(false),
        brief: z.string().min(1),
        /** First words that commit a small model to the stance. `{a|b}` picks one. */
        openings: phrases.default([]),
      }),
    )
    .default([]),
});

export type Axes = z.output<typeof axesSchema>;
export type Stance = Axes['stances'][number];

const AXES_FOLDER = 'topics/axes';

export function bundledAxes(name: string): Axes {
  const names = bundledNames(AXES_FOLDER);
  if (names.includes(name)) return readYaml(resourcePath(AXES_FOLDER, name), axesSchema);
  throw new UsageError(
    `There are no axes "${name}". Use ${names.join(' or ')}, or write your own in the prompt's file.`,
  );
}

export function stancesOf({ stances }: Axes, scheme: Scheme, label: string): Stance[] {
  return stances.filter(({ labels }) => labels[scheme.name] === label);
}

/** The stance whose share of the total weight covers `position`, which is in [0, 1). */
export function stanceAt(stances: readonly Stance[], position: number): Stance | undefined {
  let left = position * sum(stances.map(({ weight }) => weight));
  for (const stance of stances) {
    left -= stance.weight;
    if (left < 0) return stance;
  }
  return stances.at(-1);
}

export function drawOpening({ openings }: Stance, random: Random): string | undefined {
  if (openings.length === 0) return undefined;
  return random.pick(openings).replace(/\{([^{}]*)\}/g, (_, choices: string) => random.pick(choices.split('|')));
}
