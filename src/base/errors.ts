/** Something went wrong that the user can act on. The message says what to do, and never quotes a post. */
export class Failure extends Error {
  override name = 'Failure';
}

/** The command itself is wrong: an unknown name, a bad option, a name that is taken. */
export class UsageError extends Failure {
  override name = 'UsageError';
}

/** A step fell short of its goal. `result` says how far it got. */
export class Incomplete<Result = unknown> extends Failure {
  override name = 'Incomplete';

  constructor(
    message: string,
    readonly result: Result,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The code of a system or SQLite error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}
