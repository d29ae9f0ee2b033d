import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { UsageError } from '../base/errors.js';
import { readYaml, resourcePath } from '../base/resources.js';

const spelling = z.union([z.string(), z.number(), z.boolean()]).transform(String);

export const schemeFile = z
  .strictObject({
    name: z.string().min(1),
    description: z.string().default(''),
    labels: z
      .array(z.strictObject({ name: spelling, aliases: z.array(spelling).default([]), definition: z.string() }))
      .min(2),
    atRisk: z.array(spelling).min(1),
    /** The pattern pack that vouches for the at-risk labels. */
    patterns: z.string().min(1).optional(),
    /** The pattern pack of the keywords baseline. */
    keywords: z.string().min(1).optional(),
    /** For each coarser scheme, what every label becomes there. */
    collapses: z.record(z.string(), z.record(z.string(), spelling)).default({}),
  })
  .superRefine(({ labels, atRisk, collapses }, context) => {
    const names = labels.map((label) => label.name);
    if (new Set(names).size < names.length) context.addIssue('Two labels have the same name.');
    if (atRisk.some((label) => !names.includes(label))) context.addIssue('atRisk names a label that is not in labels.');
    for (const [target, mapping] of Object.entries(collapses)) {
      if (names.some((name) => !(name in mapping))) context.addIssue(`collapses.${target} must map every label.`);
    }
  });

export type Scheme = z.output<typeof schemeFile>;

export const SCHEME_FOLDER = 'topics/schemes';

export function loadScheme(nameOrPath: string): Scheme {
  const path = resourcePath(SCHEME_FOLDER, nameOrPath);
  const scheme = readYaml(path, schemeFile);
  for (const field of ['patterns', 'keywords'] as const) {
    const pack = scheme[field];
    if (pack && /\.ya?ml$/.test(pack)) scheme[field] = resolve(dirname(path), pack);
  }
  return scheme;
}

export function labelsOf(scheme: Scheme): string[] {
  return scheme.labels.map((label) => label.name);
}

/** The scheme that all of these can be put under: one of them if possible, or else one that they all collapse to. */
export function commonScheme(schemes: readonly Scheme[]): Scheme {
  const reachedByAll = (name: string): boolean =>
    schemes.every((scheme) => scheme.name === name || name in scheme.collapses);
  const given = schemes.find((scheme) => reachedByAll(scheme.name));
  if (given) {
    const labelSets = schemes.filter(({ name }) => name === given.name).map((scheme) => labelsOf(scheme).sort().join());
    if (new Set(labelSets).size === 1) return given;
    throw new UsageError(`Two schemes called ${given.name} have different labels. Import the data under one of them.`);
  }
  const coarser = Object.keys(schemes[0]?.collapses ?? {}).find(reachedByAll);
  if (coarser) return loadScheme(coarser);
  const names = [...new Set(schemes.map((scheme) => scheme.name))].join(' and ');
  throw new UsageError(`The schemes ${names} have no coarser scheme in common. Use data that shares a scheme.`);
}

/** What a label of `from` is called in `to`, which is the same scheme or a coarser one. */
export function collapseLabel(label: string, from: Scheme, to: Scheme): string {
  const collapsed = from.name === to.name ? label : from.collapses[to.name]?.[label];
  if (collapsed === undefined) throw new UsageError(`The scheme ${from.name} does not collapse to ${to.name}.`);
  return collapsed;
}

/** What each label of `from` is called in `to`. */
export function labelMapping(from: Scheme, to: Scheme): Record<string, string> {
  return Object.fromEntries(labelsOf(from).map((label) => [label, collapseLabel(label, from, to)]));
}
