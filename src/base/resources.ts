import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { parse } from 'yaml';
import { z } from 'zod';
import { fileFailure, messageOf, UsageError } from './errors.js';
import { packagePath } from './paths.js';

export const LARGEST_YAML_BYTES = 2 ** 20;

/** The names of the YAML files that ship in a folder of the package. */
export function bundledNames(folder: string): string[] {
  return readdirSync(packagePath(folder))
    .filter((file) => file.endsWith('.yaml'))
    .map((file) => file.slice(0, -'.yaml'.length))
    .sort();
}

/** Finds a scheme, prompt, pack or recipe: one that ships in `folder`, or else the user's own file. */
export function resourcePath(folder: string, nameOrPath: string): string {
  const bundled = bundledNames(folder);
  if (bundled.includes(nameOrPath)) return packagePath(folder, `${nameOrPath}.yaml`);
  if (existsSync(nameOrPath)) return nameOrPath;
  throw new UsageError(`"${nameOrPath}" is neither a YAML file nor one of: ${bundled.join(', ')}.`);
}

export function readYaml<Schema extends z.ZodType>(path: string, schema: Schema): z.output<Schema> {
  let value: unknown;
  try {
    if (statSync(path).size > LARGEST_YAML_BYTES) throw new Error('it is larger than the limit of 1 MB.');
    value = parse(new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path)), { logLevel: 'error' });
  } catch (error) {
    const [reason] = messageOf(error).split(/:?\n/);
    throw fileFailure(error, path) ?? new UsageError(`Cannot read ${path} as UTF-8 YAML: ${reason}`);
  }
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new UsageError(`${path} is not valid:\n${z.prettifyError(parsed.error)}`);
  return parsed.data;
}
