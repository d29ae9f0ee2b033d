import { UsageError } from '../base/errors.js';

export const DEFAULT_MODEL = 'local:HuggingFaceTB/SmolLM2-1.7B-Instruct';

export interface ModelName {
  readonly kind: 'local' | 'ollama' | 'openai';
  /** What the provider calls it. */
  readonly id: string;
}

const MODEL_NAME = /^(local|ollama|openai):(.+)$/;

export function isModelName(name: string): boolean {
  return MODEL_NAME.test(name);
}

export function parseModelName(name: string): ModelName {
  const [, kind, id] = MODEL_NAME.exec(name) ?? [];
  if (id) return { kind: kind as ModelName['kind'], id };
  throw new UsageError(
    `"${name}" does not name a model. Use local:REPOSITORY, local:FOLDER, ollama:MODEL or openai:MODEL.`,
  );
}

/** Ollama forwards these to its own servers, whatever address it listens on. */
export function isCloudName(id: string): boolean {
  return /:(.*-)?cloud$/i.test(id);
}
