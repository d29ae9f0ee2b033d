import type { Work } from '../../base/work.js';
import { ollamaAddresses, openaiAddresses } from '../../providers/addresses.js';
import { ollamaClient } from '../../providers/ollama.js';
import { openaiClient } from '../../providers/openai.js';

export interface ServedModel {
  readonly name: string;
  readonly where: string;
}

const PATIENCE_MS = 3000;

/** The models that Ollama and an OpenAI-compatible server have. A server that is not there has none. */
export async function listModels(baseUrl: readonly string[], work: Work): Promise<ServedModel[]> {
  const signal = AbortSignal.any([work.signal, AbortSignal.timeout(PATIENCE_MS)]);
  const { OPENAI_BASE_URL, OPENAI_API_KEY } = process.env;
  const fromOllama = ollamaAddresses(baseUrl).map(async (where) => {
    const { models } = await ollamaClient(where, signal).list();
    return models.map(({ name }) => ({ name: `ollama:${name}`, where }));
  });
  const openai = baseUrl.length > 0 || OPENAI_BASE_URL || OPENAI_API_KEY ? openaiAddresses(baseUrl) : [];
  const fromOpenai = openai.map(async (where) => {
    const { data } = await openaiClient(where).models.list({ signal });
    return data.map(({ id }) => ({ name: `openai:${id}`, where }));
  });
  const answers = await Promise.allSettled([...fromOllama, ...fromOpenai]);
  const served = answers.flatMap((answer) => (answer.status === 'fulfilled' ? answer.value : []));
  return [...new Map(served.map((model) => [model.name, model])).values()];
}
