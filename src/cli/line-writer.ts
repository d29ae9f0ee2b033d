import { once } from 'node:events';
import { codeOf, messageOf } from '../base/errors.js';
import { EXIT } from './exit-status.js';

const CHUNK_LENGTH = 2 ** 16;

/** Writes lines in chunks, since a system call for each would be the slowest part of `predict`. */
export class LineWriter {
  #pending = '';

  constructor(
    private readonly stream: NodeJS.WriteStream,
    private readonly beforeWrite: () => void,
  ) {
    stream.on('error', (error) => {
      // A closed pipe means that the reader, such as `head`, has all it wants.
      if (codeOf(error) === 'EPIPE') process.exit(EXIT.done);
      process.stderr.write(`error: cannot write the result: ${messageOf(error)}\n`);
      process.exit(EXIT.failed);
    });
  }

  write(line: string): Promise<void> | undefined {
    if (this.#pending === '') setImmediate(() => this.flush());
    this.#pending += `${line}\n`;
    if (this.#pending.length >= CHUNK_LENGTH || this.stream.isTTY) this.flush();
    return this.stream.writableNeedDrain ? once(this.stream, 'drain').then(() => {}) : undefined;
  }

  flush(): void {
    if (this.#pending === '') return;
    this.beforeWrite();
    this.stream.write(this.#pending);
    this.#pending = '';
  }
}
