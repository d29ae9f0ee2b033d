import { setTimeout as sleep } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import { formatDuration } from '../base/display.js';
import { Failure } from '../base/errors.js';
import type { Work } from '../base/work.js';
import { faultOf, Setback } from './faults.js';
import { inParallel } from './in-parallel.js';
import type { ModelReply, ModelRequest, NextRequest, ProviderSettings } from './provider.js';

export interface ServerSettings extends ProviderSettings {
  readonly addresses: readonly string[];
  /** Seconds to wait for a reply. Left out, it follows how long the server's replies take. */
  readonly timeout?: number;
  /** Asked before sending again a call that may have been billed. */
  readonly mayRepeat?: (request: ModelRequest) => boolean;
}

/** One address, and how to talk to it. It never retries. */
export interface Server {
  readonly address: string;
  readonly key?: string;
  /** What to do when it cannot be reached. */
  readonly advice: string;
  /** `pause` holds back the calls that follow, for a server that says its limit is near. */
  send(request: ModelRequest, signal: AbortSignal, pause: (milliseconds: number) => void): Promise<ModelReply>;
}

interface Lane {
  readonly server: Server;
  readonly limit: LimitFunction;
  pausedUntil: number;
  slowestMs: number;
}

const TRIES: Record<Setback['kind'], number> = { busy: 10, broken: 5, lost: 5, unreachable: 4 };
const FIRST_BACKOFF_MS = 400;
const LONGEST_BACKOFF_MS = 30_000;
const SHORTEST_PATIENCE_MS = 30_000;
const LONGEST_WAIT_MS = 600_000;
const REST_AFTER_FAULT_MS = 1000;
const FAILED_REQUESTS_IN_A_ROW = 3;

/** Spreads requests over servers, with the pacing and the one retry loop that every call to a server goes through. */
export class ServerPool {
  readonly #lanes: Lane[];
  #failedInARow = 0;

  constructor(
    servers: readonly Server[],
    private readonly settings: ServerSettings & { readonly concurrency: number },
  ) {
    this.#lanes = servers.map((server) => ({
      server,
      limit: pLimit(settings.concurrency),
      pausedUntil: 0,
      slowestMs: 0,
    }));
  }

  replies(next: NextRequest, work: Work): AsyncGenerator<ModelReply> {
    const inFlight = this.settings.concurrency * this.#lanes.length;
    return inParallel(next, inFlight, (request, signal) => this.#answer(request, { signal, emit: work.emit }), work);
  }

  async #answer(request: ModelRequest, work: Work): Promise<ModelReply> {
    const { signal } = work;
    let lane: Lane | undefined;
    for (let tries = 1; ; tries++) {
      lane = this.#freestLane(lane);
      try {
        const reply = await lane.limit((chosen) => this.#try(chosen, request, signal), lane);
        this.#failedInARow = 0;
        return reply;
      } catch (error) {
        signal.throwIfAborted();
        const fault = faultOf(error, { ...lane.server, request });
        if (fault instanceof Failure) throw fault;
        const repeat =
          tries < TRIES[fault.kind] && (fault.kind !== 'lost' || this.settings.mayRepeat?.(request) !== false);
        if (!repeat) return this.#giveUp(request, lane.server, fault);
        await this.#backOff(lane, fault, tries, work);
      }
    }
  }

  /** After a fault, another server gets the next try. */
  #freestLane(failed?: Lane): Lane {
    const now = performance.now();
    const cost = (lane: Lane): number =>
      lane === failed
        ? Infinity
        : Math.max(0, lane.pausedUntil - now) + lane.limit.activeCount + lane.limit.pendingCount;
    return this.#lanes.reduce((best, lane) => (cost(lane) < cost(best) ? lane : best));
  }

  async #try(lane: Lane, request: ModelRequest, signal: AbortSignal): Promise<ModelReply> {
    while (lane.pausedUntil > performance.now()) await sleep(lane.pausedUntil - performance.now(), null, { signal });
    signal.throwIfAborted();
    const call = new AbortController();
    const cancel = (): void => call.abort();
    const started = performance.now();
    const watch = (): void => {
      if (performance.now() - started >= this.#patienceMs(lane)) cancel();
    };
    const watchdog = setInterval(watch, Math.min(1000, this.#patienceMs(lane)));
    signal.addEventListener('abort', cancel);
    try {
      const reply = await lane.server.send(request, call.signal, (milliseconds) => pause(lane, milliseconds));
      lane.slowestMs = Math.max(lane.slowestMs, performance.now() - started);
      return reply;
    } catch (error) {
      throw call.signal.aborted ? new Setback('did not answer in time (see --timeout)', 'lost') : error;
    } finally {
      clearInterval(watchdog);
      signal.removeEventListener('abort', cancel);
    }
  }

  #patienceMs({ slowestMs }: Lane): number {
    if (this.settings.timeout) return this.settings.timeout * 1000;
    return slowestMs === 0 ? LONGEST_WAIT_MS : Math.max(SHORTEST_PATIENCE_MS, 10 * slowestMs);
  }

  async #backOff(lane: Lane, { kind, waitMs }: Setback, tries: number, { signal, emit }: Work): Promise<void> {
    const { address } = lane.server;
    const alone = this.#lanes.length === 1;
    // The jitter decides only when a call is sent, so it needs no seed.
    const backoff = Math.min(LONGEST_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** (tries - 1)) * (1 - Math.random() / 4);
    const wait = waitMs ?? backoff;
    const asked = `${address} asks for a wait of ${formatDuration(wait / 1000)}.`;
    if (wait > LONGEST_WAIT_MS) throw new Failure(`${asked} Run the same command after that: stored replies are kept.`);
    if (waitMs && waitMs >= 5000 && lane.pausedUntil < performance.now()) emit({ type: 'note', message: asked });
    if (kind === 'busy' || waitMs !== undefined) pause(lane, wait);
    else if (!alone) pause(lane, REST_AFTER_FAULT_MS);
    if (alone || tries >= this.#lanes.length) await sleep(wait, null, { signal });
  }

  #giveUp({ key }: ModelRequest, { address, advice }: Server, { kind, message }: Setback): ModelReply {
    if (kind === 'unreachable') throw new Failure(`${address} ${message}. ${advice}`);
    if (++this.#failedInARow >= FAILED_REQUESTS_IN_A_ROW) {
      throw new Failure(`${address} ${message}. Check the server, then run the same command: stored replies are kept.`);
    }
    const usage = kind === 'lost' ? undefined : { input: 0, output: 0 };
    return { key, status: 'failed', text: '', usage, problem: `${address} ${message}` };
  }
}

function pause(lane: Lane, milliseconds: number): void {
  lane.pausedUntil = Math.max(lane.pausedUntil, performance.now() + Math.min(milliseconds, LONGEST_WAIT_MS));
}
