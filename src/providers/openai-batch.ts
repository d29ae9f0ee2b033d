import { setTimeout as sleep } from 'node:timers/promises';
import { type OpenAI, toFile } from 'openai';
import { Failure } from '../base/errors.js';
import type { Work } from '../base/work.js';
import { openaiKeyFor } from './addresses.js';
import { complaintIn, faultOf, httpFault } from './faults.js';
import { OPENAI_ADVICE, openaiClient } from './openai.js';
import { blockedReply, ChatDialect, readCompletion } from './openai-chat.js';
import {
  type ModelReply,
  type ModelRequest,
  type NextRequest,
  type Notebook,
  OPEN_BATCHES,
  type Provider,
} from './provider.js';

/** A batch that has been paid for, or is about to be, with the keys whose replies have not been taken. */
interface OpenBatch {
  readonly file: string;
  id?: string;
  keys: string[];
}

interface ResultLine {
  readonly custom_id: string;
  readonly response?: { readonly status_code: number; readonly body: unknown } | null;
}

const ENDPOINT = '/v1/chat/completions';
const MOST_REQUESTS = 50_000;
const MOST_BYTES = 190e6;
const FIRST_POLL_MS = 250;
const SLOWEST_POLL_MS = 60_000;
const MISSED_POLLS = 8;
const ENDED = ['completed', 'expired', 'cancelled', 'failed'];

/** OpenAI's Batch API. After a restart, a request that is already in a batch is collected from it, not sent again. */
export function openBatchProvider(model: string, address: string, notebook: Notebook): Provider {
  return {
    async *replies(next, work): AsyncGenerator<ModelReply> {
      try {
        yield* new Batches(model, address, notebook, work).replies(next);
      } catch (error) {
        work.signal.throwIfAborted();
        const fault = faultOf(error, { address, key: openaiKeyFor(address) });
        throw fault instanceof Failure ? fault : new Failure(`${address} ${fault.message}. ${OPENAI_ADVICE}`);
      }
    },
  };
}

class Batches {
  readonly #client: OpenAI;
  readonly #dialect: ChatDialect;
  #open: OpenBatch[];

  constructor(
    model: string,
    private readonly address: string,
    private readonly notebook: Notebook,
    private readonly work: Work,
  ) {
    this.#client = openaiClient(address);
    this.#dialect = new ChatDialect(model, address);
    this.#open = notebook.get(OPEN_BATCHES) ?? [];
  }

  /** A signal for each call, because the client never takes its listener off one. */
  get #options(): { signal: AbortSignal } {
    return { signal: AbortSignal.any([this.work.signal]) };
  }

  async *replies(next: NextRequest): AsyncGenerator<ModelReply> {
    while (true) {
      const wanted = new Map<string, ModelRequest>();
      for (let request = next(); request; request = next()) wanted.set(request.key, request);
      if (wanted.size === 0) return;
      const sent = new Set(this.#open.flatMap(({ keys }) => keys));
      await this.#upload([...wanted.values()].filter(({ key }) => !sent.has(key)));
      const due = this.#open.filter(({ keys }) => keys.some((key) => wanted.has(key)));
      for (const batch of due) await this.#submit(batch);
      for (const batch of due) yield* this.#collect(batch, wanted);
    }
  }

  async #upload(requests: readonly ModelRequest[]): Promise<void> {
    for (let start = 0; start < requests.length;) {
      const lines: string[] = [];
      const keys: string[] = [];
      for (let bytes = 0; start < requests.length && keys.length < MOST_REQUESTS && bytes < MOST_BYTES; start++) {
        const request = requests[start]!;
        const line = { custom_id: request.key, method: 'POST', url: ENDPOINT, body: this.#dialect.body(request) };
        lines.push(`${JSON.stringify(line)}\n`);
        keys.push(request.key);
        bytes += Buffer.byteLength(lines.at(-1)!);
      }
      const file = await toFile(Buffer.from(lines.join('')), 'requests.jsonl');
      const { id } = await this.#client.files.create({ file, purpose: 'batch' }, this.#options);
      this.#open.push({ file: id, keys });
      this.#save();
    }
  }

  async #submit(batch: OpenBatch): Promise<void> {
    if (batch.id) return;
    // An earlier process may have died between making the batch and noting its id.
    const { data } = await this.#client.batches.list({ limit: 100 }, this.#options);
    const order = { input_file_id: batch.file, endpoint: ENDPOINT, completion_window: '24h' } as const;
    const made = data.find(({ input_file_id }) => input_file_id === batch.file);
    batch.id = (made ?? (await this.#client.batches.create(order, this.#options))).id;
    this.#save();
    const message = `Sent batch ${batch.id}, which may take a day. If you stop now, the same command collects it.`;
    this.work.emit({ type: 'note', message });
  }

  async #waitFor(id: string): Promise<OpenAI.Batch> {
    let missed = 0;
    for (let wait = FIRST_POLL_MS; ; wait = Math.min(SLOWEST_POLL_MS, wait * 1.5)) {
      try {
        const batch = await this.#client.batches.retrieve(id, this.#options);
        if (ENDED.includes(batch.status)) return batch;
        const { completed = 0, total } = batch.request_counts ?? {};
        this.work.emit({ type: 'progress', task: 'Waiting for the batch', done: completed, total, unit: 'requests' });
        missed = 0;
      } catch (error) {
        if (++missed === MISSED_POLLS || faultOf(error, { address: this.address }) instanceof Failure) throw error;
      }
      await sleep(wait, null, this.#options);
    }
  }

  async *#collect(open: OpenBatch, wanted: ReadonlyMap<string, ModelRequest>): AsyncGenerator<ModelReply> {
    const batch = await this.#waitFor(open.id!);
    const files = [batch.output_file_id, batch.error_file_id].filter((file) => typeof file === 'string');
    const results = new Map<string, ResultLine>();
    for (const file of files) {
      const content = await (await this.#client.files.content(file, this.#options)).text();
      for (const line of content.split('\n').filter(Boolean)) {
        const result: ResultLine = JSON.parse(line);
        results.set(result.custom_id, result);
      }
    }
    const replies = open.keys
      .filter((key) => wanted.has(key))
      .map((key) => this.#read(wanted.get(key)!, results.get(key), batch));
    yield* replies;
    open.keys = open.keys.filter((key) => !wanted.has(key));
    this.#open = this.#open.filter(({ keys }) => keys.length > 0);
    this.#save();
    // The prompts need not stay on the server. It deletes results itself in time, so a failure here can pass.
    const spent = open.keys.length === 0 ? [open.file, ...files] : [];
    await Promise.allSettled(spent.map((file) => this.#client.files.delete(file, this.#options)));
    if (replies.every(({ status }) => status === 'failed')) {
      throw new Failure(
        `Batch ${batch.id} gave no replies: ${replies[0]!.problem}. Mend that and run the command again.`,
      );
    }
  }

  #read(request: ModelRequest, result: ResultLine | undefined, batch: OpenAI.Batch): ModelReply {
    const { key } = request;
    const failed = (problem: string): ModelReply => ({ key, status: 'failed', text: '', problem });
    const unbilled = { usage: { input: 0, output: 0 } };
    if (!result?.response)
      return { ...failed(batch.errors?.data?.[0]?.code ?? `it ended as ${batch.status}`), ...unbilled };
    const { status_code: status, body } = result.response;
    if (status !== 200) {
      const complaint = complaintIn({ status, body: JSON.stringify(body) });
      const { message } = httpFault(complaint, { address: this.address, request, key: openaiKeyFor(this.address) });
      return blockedReply(key, complaint) ?? { ...failed(message), ...unbilled };
    }
    try {
      return readCompletion(key, body);
    } catch {
      return failed('a result is not a chat completion');
    }
  }

  #save(): void {
    this.notebook.put(OPEN_BATCHES, this.#open);
  }
}
