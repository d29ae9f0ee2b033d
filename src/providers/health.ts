import { Failure, messageOf } from '../base/errors.js';
import type { Work } from '../base/work.js';
import { ollamaAddresses, openaiAddresses, openaiKeyFor } from './addresses.js';
import { faultOf } from './faults.js';
import type { ModelName } from './model-name.js';
import { lookUp, OLLAMA_ADVICE, ollamaClient } from './ollama.js';
import { OPENAI_ADVICE, openaiClient } from './openai.js';

/** A `note` is worth knowing, and stops nothing. */
export interface Check {
  readonly name: string;
  readonly status: 'ok' | 'note' | 'problem';
  readonly detail: string;
}

const PROBE_TIMEOUT_MS = 10_000;

/** A check that passes with what `look` says, or fails with what it throws. */
export async function check(name: string, look: () => Promise<string> | string): Promise<Check> {
  try {
    return { name, status: 'ok', detail: await look() };
  } catch (error) {
    return { name, status: 'problem', detail: messageOf(error) };
  }
}

/** Asks only the servers that the model, the flags or the environment name. It sends no prompt and spends nothing. */
export async function checkServers(
  model: ModelName,
  given: readonly string[] | undefined,
  work: Work,
): Promise<Check[]> {
  const signal = AbortSignal.any([work.signal, AbortSignal.timeout(PROBE_TIMEOUT_MS)]);
  const { OLLAMA_HOST, OPENAI_BASE_URL, OPENAI_API_KEY } = process.env;
  const kinds = [
    {
      kind: 'ollama',
      name: 'Ollama',
      set: OLLAMA_HOST,
      addresses: ollamaAddresses,
      probe: probeOllama,
      advice: OLLAMA_ADVICE,
    },
    {
      kind: 'openai',
      name: 'OpenAI',
      set: OPENAI_BASE_URL,
      addresses: openaiAddresses,
      probe: probeOpenai,
      advice: OPENAI_ADVICE,
    },
  ];
  const servers = kinds.flatMap(({ kind, name, set, addresses, probe, advice }): (Check | Promise<Check>)[] => {
    const chosen = model.kind === kind;
    if (!chosen && !set) return [{ name, status: 'note', detail: `not asked; to check it, add --model ${kind}:MODEL` }];
    return addresses(chosen ? given : []).map((address) =>
      check(name, () =>
        probe(address, chosen ? model.id : undefined, signal).catch((error: unknown) => {
          const fault = faultOf(error, { address, key: openaiKeyFor(address) });
          const why = signal.aborted ? 'did not answer in time' : fault.message;
          throw fault instanceof Failure ? fault : new Failure(`${address} ${why}. ${advice}`);
        }),
      ),
    );
  });
  const key: Check = OPENAI_API_KEY
    ? { name: 'OPENAI_API_KEY', status: 'ok', detail: `set, and sent only to ${openaiAddresses().join(' and ')}` }
    : { name: 'OPENAI_API_KEY', status: 'note', detail: 'not set; only hosted openai: models need it' };
  return [key, ...(await Promise.all(servers))];
}

async function probeOllama(address: string, model: string | undefined, signal: AbortSignal): Promise<string> {
  if (model === undefined) return `${address} has ${(await ollamaClient(address, signal).list()).models.length} models`;
  const { forwarded } = await lookUp(model, address, signal);
  return `${address} has ${model}${forwarded ? ', which it forwards to a remote server' : ''}`;
}

async function probeOpenai(address: string, model: string | undefined, signal: AbortSignal): Promise<string> {
  const { data } = await openaiClient(address).models.list({ signal });
  // A server with one model, such as llama.cpp's, answers to any name.
  if (model !== undefined && data.length > 1 && !data.some(({ id }) => id === model)) {
    throw new Failure(`${address} does not list a model "${model}". Check --model.`);
  }
  return `${address} answers, and lists ${data.length} models`;
}
