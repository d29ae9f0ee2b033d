import { type ChildProcess, fork } from 'node:child_process';
import { EventEmitter, on } from 'node:events';
import { Failure, UsageError } from '../base/errors.js';
import { packagePath } from '../base/paths.js';
import type { Work } from '../base/work.js';
import type { FromChild, ToChild } from './host-messages.js';

const OUT_OF_MEMORY = /bad_alloc|failed to allocate|allocation failed/i;
const FREE_MEMORY = 'Close other programs or choose a smaller model, then repeat the command.';

type Input<Handler> = Handler extends (input: infer Given, work: Work) => unknown ? Given : never;
type Result<Handler> = Handler extends (...parts: never[]) => infer Returned ? Awaited<Returned> : never;
type Item<Handler> = Result<Handler> extends AsyncIterable<infer Yielded> ? Yielded : never;

/**
 * Runs a module's exported `(input, work)` functions in a child process, because a model blocks its thread and
 * cannot be stopped safely in a worker. Values travel by structured clone, so typed arrays cost one copy.
 * The child starts on first use, never keeps an idle parent alive, and dies with it.
 */
export class Host<Service> {
  readonly #module: string;
  readonly #calls = new Map<number, EventEmitter>();
  #child: ChildProcess | undefined;
  #nextId = 0;

  /** As in `new Host<typeof import('./service.js')>(packagePath('dist/neural/encoder/service.js'))`. */
  constructor(module: string) {
    this.#module = module;
  }

  async call<Name extends keyof Service & string>(
    name: Name,
    input: Input<Service[Name]>,
    work: Work,
  ): Promise<Result<Service[Name]>> {
    let result: unknown;
    for await (const value of this.stream(name, input, work)) result = value;
    return result as Result<Service[Name]>;
  }

  /** Yields what an async generator in the child yields. Leaving the loop cancels it. */
  async *stream<Name extends keyof Service & string>(
    name: Name,
    input: Input<Service[Name]>,
    work: Work,
  ): AsyncGenerator<Item<Service[Name]>> {
    work.signal.throwIfAborted();
    const child = this.#child ?? this.#start();
    const send = (message: ToChild): boolean => child.send(message, () => {});
    const id = this.#nextId++;
    const inbox = new EventEmitter();
    this.#calls.set(id, inbox);
    child.ref();
    child.channel?.ref();
    try {
      const messages = on(inbox, 'message', { signal: work.signal }) as AsyncIterable<[FromChild]>;
      send({ type: 'call', id, name, input });
      for await (const [message] of messages) {
        if (message.type === 'end') return;
        if (message.type === 'error') throw rebuilt(message);
        if (message.type === 'event') work.emit(message.event);
        else yield message.value as Item<Service[Name]>;
      }
    } catch (error) {
      work.signal.throwIfAborted();
      throw error;
    } finally {
      send({ type: 'cancel', id });
      this.#calls.delete(id);
      if (this.#calls.size === 0) {
        this.#child?.unref();
        this.#child?.channel?.unref();
      }
    }
  }

  /** Ends the child and frees its memory now. The next call starts another. */
  close(): void {
    this.#child?.kill('SIGKILL');
    this.#forget(this.#child, 'The model was closed while it was in use.');
  }

  #start(): ChildProcess {
    const child = fork(packagePath('dist/neural/host-child.js'), [this.#module], {
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      execArgv: [],
      env: { ...process.env, ORT_DISABLE_TELEMETRY: '1' },
    });
    child.on('message', (message: FromChild) => this.#calls.get(message.id)?.emit('message', message));
    child.on('error', ({ message }) =>
      this.#forget(child, `Cannot start the model's process (${message}). ${FREE_MEMORY}`),
    );
    child.on('close', (status, signal) => {
      const how = signal ?? `status ${status}`;
      this.#forget(child, `The model's process stopped (${how}), most likely for lack of memory. ${FREE_MEMORY}`);
    });
    this.#child = child;
    return child;
  }

  #forget(child: ChildProcess | undefined, message: string): void {
    if (child !== this.#child) return;
    this.#child = undefined;
    for (const [id, inbox] of this.#calls) {
      inbox.emit('message', { id, type: 'error', name: 'Failure', message, details: {} } satisfies FromChild);
    }
    this.#calls.clear();
  }
}

function rebuilt({ name, message, details }: Extract<FromChild, { type: 'error' }>): Error {
  if (name === 'UsageError') return new UsageError(message);
  if (name === 'Failure') return new Failure(message);
  if (OUT_OF_MEMORY.test(message)) return new Failure(`The model ran out of memory. ${FREE_MEMORY}`);
  return Object.assign(new Error(message), details);
}
