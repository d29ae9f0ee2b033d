import { z } from 'zod';

/**
 * What an option's value names. It picks the form's picker, and decides what enters the run's key:
 * an item's or a file's content in place of its name.
 */
export type Role =
  | 'dataset'
  | 'classifier'
  | 'item'
  | 'file'
  | 'scheme'
  | 'prompt'
  | 'recipe'
  | 'name'
  | 'output'
  | 'column'
  | 'model'
  | 'learner';

export interface OptionMeta {
  role?: Role;
  /** Given as an argument, without a flag. */
  positional?: boolean;
  /** Does not affect the result, so a run may resume with another value. */
  volatile?: boolean;
  /** May hold a password, so it is never stored or echoed. Such an option is also volatile. */
  secret?: boolean;
  /** A list whose values may hold commas: repeat the flag to give several. */
  repeated?: boolean;
  /** Stands for the value in help, such as `FROM=TO`. */
  placeholder?: string;
}

declare module 'zod' {
  interface GlobalMeta extends OptionMeta {}
}

export function naming(role: Role, description: string): z.ZodString {
  return z.string().min(1).meta({ role, description });
}

export function positional<Schema extends z.ZodType>(schema: Schema): Schema {
  return schema.meta({ ...schema.meta(), positional: true });
}

export function volatile<Schema extends z.ZodType>(schema: Schema): Schema {
  return schema.meta({ ...schema.meta(), volatile: true });
}

/** A switch. All are off by default: to turn something off, name the switch `noSomething`. */
export function toggle(description: string): z.ZodDefault<z.ZodBoolean> {
  return z.boolean().default(false).describe(description);
}

export function newName(description: string): z.ZodString {
  return z
    .string()
    .max(120)
    .regex(/^[\p{L}\p{N}][\p{L}\p{N}._+-]*$/u, 'use letters, digits and . _ + -, starting with a letter or digit')
    .meta({ role: 'name', description });
}
