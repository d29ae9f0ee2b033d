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

const FILE_FAULTS: Readonly<Record<string, string>> = {
  ENOENT: 'it does not exist. Check the path',
  ENOTDIR: 'a part of that path is a file, and not a folder. Check the path',
  EISDIR: 'it is a folder. Name a file in it',
  ELOOP: 'its links go round in a circle. Check the path',
  ENAMETOOLONG: 'the name is too long for a file. Check the path',
  EACCES: 'permission is denied. Check who owns it and its folder',
  EPERM: 'permission is denied. Check who owns it and its folder',
  EROFS: 'its disk is read-only. Name another place',
};

/** Puts the system's error about a file into words, if it is one that the user can mend. */
export function fileFailure(error: unknown, path = (error as NodeJS.ErrnoException)?.path): Failure | undefined {
  const fault = FILE_FAULTS[codeOf(error) ?? ''];
  return fault && path ? new UsageError(`Cannot use ${path}: ${fault}.`, { cause: error }) : undefined;
}
