import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Template } from '@huggingface/jinja';
import { z } from 'zod';
import { Failure, messageOf } from '../../base/errors.js';
import type { ModelFiles } from '../hub.js';
import type { Tokenizer } from '../tokenizer.js';
import type { Message } from './engine.js';

const templateSchema = z.union([
  z.string(),
  z
    .array(z.object({ name: z.string(), template: z.string() }))
    .transform((named) => named.find(({ name }) => name === 'default')?.template),
]);

/** Some templates print today's date, which would change every reply overnight. They fall back on a fixed one. */
const CLOCK_TEST = /strftime_now is defined/g;

/** Renders a conversation as the model was trained to see it, up to where its reply begins. */
export function chatTemplate(model: ModelFiles, tokenizer: Tokenizer): (messages: readonly Message[]) => string {
  const file = join(model.folder, 'chat_template.jinja');
  const source = existsSync(file)
    ? readFileSync(file, 'utf8')
    : templateSchema.safeParse(tokenizer.settings.chat_template).data;
  if (!source) {
    throw new Failure(
      `${model.name} has no chat template, so it cannot follow instructions. Choose its Instruct version.`,
    );
  }
  const variables = {
    bos_token: tokenizer.special('bos') ?? '',
    eos_token: tokenizer.special('eos') ?? '',
    add_generation_prompt: true,
    enable_thinking: false,
  };
  let template: Template | undefined;
  return (messages) => {
    try {
      template ??= new Template(source.replace(CLOCK_TEST, 'false'));
      const escaped = messages.map(({ role, content }) => ({ role, content: tokenizer.escape(content) }));
      return template.render({ ...variables, messages: escaped });
    } catch (error) {
      throw new Failure(
        `The chat template of ${model.name} failed (${messageOf(error)}). Choose another model or prompt.`,
      );
    }
  };
}
