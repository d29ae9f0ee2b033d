import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { UsageError } from '../base/errors.js';
import { bundledNames, readYaml, resourcePath } from '../base/resources.js';

const PACK_FOLDER = 'topics/patterns';
const WIDEST_REACH = 200;

const pattern = z.union([z.string(), z.number()]).transform(String);
/** One pattern, or a list of alternatives. */
const patterns = z.union([pattern, z.array(pattern).min(1)]).transform((given) => [given].flat());

const rule = z.strictObject({
  match: patterns,
  with: patterns.optional(),
  unless: patterns.optional(),
  notAfter: patterns.optional(),
  notBefore: patterns.optional(),
  fallback: z.boolean().default(false),
  within: z.int().min(1).max(WIDEST_REACH).optional(),
});

const packFile = z.strictObject({
  description: z.string().default(''),
  uses: z.array(z.string()).default([]),
  spellings: z.record(z.string(), patterns).default({}),
  terms: z.record(z.string(), patterns).default({}),
  categories: z
    .record(z.string(), z.strictObject({ advice: z.string().optional(), rules: z.array(rule).min(1) }))
    .default({}),
});

export type RuleEntry = z.output<typeof rule>;
export type PackFile = z.output<typeof packFile>;

export function packPath(nameOrPath: string): string {
  return resourcePath(PACK_FOLDER, nameOrPath);
}

/** Reads a pack, with the terms and spellings of the packs that it uses. Its own take precedence. */
export function readPackFile(path: string, users: readonly string[] = []): PackFile {
  if (users.includes(resolve(path))) throw new UsageError(`The pack ${path} uses itself. Remove it from "uses".`);
  const file = readYaml(path, packFile);
  for (const name of file.uses) {
    const usedPath = packPath(bundledNames(PACK_FOLDER).includes(name) ? name : resolve(dirname(path), name));
    const used = readPackFile(usedPath, [...users, resolve(path)]);
    file.terms = { ...used.terms, ...file.terms };
    file.spellings = { ...used.spellings, ...file.spellings };
  }
  return file;
}
