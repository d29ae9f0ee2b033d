import type { z } from 'zod';
import { codeOf, Failure, fileFailure, messageOf } from '../../base/errors.js';
import { unwatched, type WorkEvent } from '../../base/work.js';
import { Workspace } from '../../store/workspace.js';
import { execute } from './execute.js';
import { isStream, type Step } from './step.js';

export interface Watcher {
  readonly signal?: AbortSignal;
  readonly onEvent?: (event: WorkEvent) => void;
}

/** One interface's hold on a workspace, which is opened when a step first needs it. */
export class Session {
  #workspace?: Workspace;

  constructor(private readonly folder?: string) {}

  get workspace(): Workspace {
    this.#workspace ??= new Workspace(this.folder);
    return this.#workspace;
  }

  async execute<Schema extends z.ZodObject, Result>(
    name: string,
    step: Step<Schema, Result>,
    options: z.input<Schema>,
    { signal = unwatched.signal, onEvent = unwatched.emit }: Watcher = {},
  ): Promise<Result> {
    const session = this;
    try {
      const result = await execute(name, step, options, {
        signal,
        emit: onEvent,
        get workspace(): Workspace {
          return session.workspace;
        },
      });
      return isStream(result) ? (explainedStream(result) as Result) : result;
    } catch (error) {
      throw explained(error);
    }
  }

  close(): void {
    this.#workspace?.close();
    this.#workspace = undefined;
  }
}

async function* explainedStream<Row>(rows: AsyncIterable<Row>): AsyncGenerator<Row> {
  try {
    yield* rows;
  } catch (error) {
    throw explained(error);
  }
}

/** SQLite gives its own codes when its shared index cannot grow, or when a quota or a size limit stops a write. */
const NO_ROOM = ['ENOSPC', 'EDQUOT', 'EFBIG', 'SQLITE_FULL', 'SQLITE_IOERR_SHMSIZE', 'SQLITE_IOERR_WRITE'];

function explained(error: unknown): unknown {
  const code = codeOf(error) ?? '';
  if (NO_ROOM.includes(code)) {
    const advice = 'Free some space and run the same command: stored work is kept.';
    return new Failure(`The disk is full, or takes no more writes. ${advice}`, { cause: error });
  }
  if (/^SQLITE_(CORRUPT|NOTADB|CANTOPEN|READONLY|IOERR|BUSY)/.test(code)) {
    return new Failure(`Cannot use the workspace: ${messageOf(error)}. Check its folder, disk and permissions.`, {
      cause: error,
    });
  }
  return fileFailure(error) ?? error;
}
