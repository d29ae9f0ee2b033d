import { z } from 'zod';
import { UsageError } from '../../base/errors.js';
import type { OptionMeta } from './options.js';
import type { Step } from './step.js';

/** One option of a step, as the command line, the forms and the reference see it. */
export interface Field extends OptionMeta {
  readonly key: string;
  /** `--base-url`, or `DATASET` for a positional. */
  readonly flag: string;
  readonly description: string;
  readonly type: 'string' | 'number' | 'boolean';
  readonly list: boolean;
  readonly required: boolean;
  readonly choices?: readonly string[];
  readonly default?: unknown;
}

interface Property extends OptionMeta {
  type?: string;
  description?: string;
  enum?: string[];
  default?: unknown;
  items?: Property;
}

/** The arguments come first, and then the flags. */
export function fieldsOf(step: Step): Field[] {
  const { properties = {}, required = [] } = z.toJSONSchema(step.options, { io: 'input' });
  const fields = Object.entries(properties as Record<string, Property>).map(([key, property]): Field => {
    const merged = { ...property.items, ...property };
    const { role, positional, volatile, secret, repeated, placeholder, description = '' } = merged;
    const { type } = property.items ?? property;
    const words = key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    return {
      key,
      flag: positional ? words.toUpperCase() : `--${words}`,
      description,
      type: type === 'boolean' ? 'boolean' : type === 'number' || type === 'integer' ? 'number' : 'string',
      list: property.type === 'array',
      required: required.includes(key),
      choices: merged.enum,
      default: property.default,
      role,
      positional,
      volatile,
      secret,
      repeated,
      placeholder,
    };
  });
  return [...fields.filter((field) => field.positional), ...fields.filter((field) => !field.positional)];
}

/** Turns what was typed for a field, once or several times, into its value. */
export function parseTyped(field: Field, typed: readonly string[]): unknown {
  const scalar = (text: string): unknown => {
    if (field.type === 'boolean') return text === 'true' || (text === 'false' ? false : text);
    return field.type === 'number' && text.trim() !== '' && !Number.isNaN(Number(text)) ? Number(text) : text;
  };
  if (!field.list) return scalar(typed.at(-1)!);
  return (field.repeated ? typed : typed.flatMap((text) => text.split(',').map((part) => part.trim()))).map(scalar);
}

/** Checks a step's options and fills in the defaults. */
export function parseOptions<Schema extends z.ZodObject>(step: Step<Schema>, options: unknown): z.output<Schema> {
  const parsed = step.options.safeParse(options, {
    error: (issue) => (issue.input === undefined ? 'this is required' : undefined),
  });
  if (parsed.success) return parsed.data;
  const fields = fieldsOf(step);
  const problems = parsed.error.issues.map(({ path, message }) => {
    const field = fields.find(({ key }) => key === path[0]);
    return field ? `${field.flag}: ${message}` : message;
  });
  throw new UsageError(problems.join('\n'));
}

export function withoutSecrets(step: Step, options: Readonly<Record<string, unknown>>): Record<string, unknown> {
  const secrets = fieldsOf(step).filter((field) => field.secret);
  return Object.fromEntries(Object.entries(options).filter(([key]) => !secrets.some((field) => field.key === key)));
}

function shellQuote(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** The shell command that does the same as these options. */
export function commandLine(name: string, step: Step, options: Readonly<Record<string, unknown>>): string {
  return ['understudy', ...commandWords(name, step, options)].map(shellQuote).join(' ');
}

/** The arguments that give these options. Defaults are left out. */
export function commandWords(name: string, step: Step, options: Readonly<Record<string, unknown>>): string[] {
  const fields = fieldsOf(step);
  const wordsOf = (field: Field): string[] => {
    const value = options[field.key];
    if (value === undefined || JSON.stringify(value) === JSON.stringify(field.default)) return [];
    const values = [value].flat().map(String);
    if (field.positional) return values;
    if (field.type === 'boolean') return [field.flag];
    return (field.repeated ? values : [values.join(',')]).flatMap((text) => [field.flag, text]);
  };
  return [name, ...fields.flatMap(wordsOf)];
}
