import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { sum } from '#dist/base/collections.js';
import { unwatched } from '#dist/base/work.js';
import type { Estimate } from '#dist/generate/estimate.js';
import { fetchModel } from '#dist/neural/hub.js';
import { LOCAL_MODEL_TYPES, openLocalProvider } from '#dist/providers/local.js';
import { eachOf, type ModelRequest } from '#dist/providers/provider.js';
import { runUnderstudy, timed } from '../measure.js';
import { type OllamaServer, withOllama } from '../ollama-server.js';
import type { BenchContext, Figure } from '../suite.js';

const MODEL = 'HuggingFaceTB/SmolLM2-1.7B-Instruct';
const DEMO_POSTS = '112';
const MOST_TOKENS = 100;
/** Ollama was fastest with four at once. `--full` checks that again. */
const OLLAMA_SLOTS = { quick: [4], full: [1, 4, 8, 16] };
const WARM_UP: ModelRequest = { key: 'warm-up', messages: [{ role: 'user', content: 'Hello' }], seed: 0, maxTokens: 2 };

type Write = (requests: readonly ModelRequest[]) => Promise<number>;

/** Reply tokens over the whole time, reading the prompts included and loading the model left out. */
async function tokensASecond(write: Write, requests: readonly ModelRequest[]): Promise<number> {
  await write([WARM_UP]);
  const { result: tokens, seconds } = await timed(() => write(requests));
  return tokens / seconds;
}

function builtInWriter(): Write {
  const provider = openLocalProvider(MODEL, {});
  return async (requests) => {
    let tokens = 0;
    for await (const { usage } of provider.replies(eachOf(requests), unwatched)) tokens += usage!.output;
    return tokens;
  };
}

function ollamaWriter({ client, model }: OllamaServer): Write {
  const write = async ({ messages, seed, maxTokens }: ModelRequest): Promise<number> => {
    const sampling = { seed, temperature: 0.9, min_p: 0.05 };
    const options = { ...sampling, num_predict: maxTokens, num_ctx: 512, num_thread: availableParallelism() };
    return (await client.chat({ model, messages: [...messages], options })).eval_count;
  };
  return async (requests) => sum(await Promise.all(requests.map(write)));
}

export default async function* generation({ scratch, full }: BenchContext): AsyncIterable<Figure> {
  const workspace = join(scratch, 'workspace');
  const generate = ['generate', '--name', 'posts', '--model', `local:${MODEL}`, '--json', '--count'];
  const plan: Estimate = JSON.parse(
    (await runUnderstudy(workspace, ...generate, DEMO_POSTS, '--dry-run')).stdout,
  ).dryRun;
  const requests = plan.prompts.map(({ messages }, seed) => ({
    key: String(seed),
    messages,
    seed,
    maxTokens: MOST_TOKENS,
  }));

  const ours = await tokensASecond(builtInWriter(), requests);
  const files = await fetchModel(MODEL, LOCAL_MODEL_TYPES, unwatched);
  const peers: { name: string; rate: number; slots: number }[] = [];
  for (const slots of full ? OLLAMA_SLOTS.full : OLLAMA_SLOTS.quick) {
    await withOllama(files, slots, scratch, async (server) => {
      peers.push({
        name: `Ollama ${server.version}`,
        slots,
        rate: await tokensASecond(ollamaWriter(server), requests),
      });
    });
  }
  const rates = peers.map(({ rate, slots }) => `${rate.toFixed(1)} with ${slots} at once`).join(', ');
  yield {
    measure: "SmolLM2-1.7B, times Ollama's tokens a second",
    value: ours / Math.max(...peers.map(({ rate }) => rate)),
    detail: `${ours.toFixed(1)} against ${peers[0]!.name} (Q4_K_M): ${rates}; ${requests.length} default prompts, up to ${MOST_TOKENS} tokens each`,
    atLeast: 3,
  };

  const { stdout, seconds, peakMegabytes } = await runUnderstudy(workspace, ...generate, full ? DEMO_POSTS : '16');
  const measure = `\`generate\` of ${JSON.parse(stdout).accepted} posts`;
  yield { measure: `${measure}, peak MB`, value: peakMegabytes, atMost: 6000 };
  if (full)
    yield { measure: `${measure}, s`, value: seconds, detail: `\`--dry-run\` estimated ${plan.seconds}`, atMost: 300 };
}
