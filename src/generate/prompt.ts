import { z } from 'zod';
import { UsageError } from '../base/errors.js';
import { readYaml, resourcePath } from '../base/resources.js';
import { labelsOf, type Scheme } from '../corpus/scheme.js';
import type { Message } from '../providers/provider.js';
import { type Axes, axesSchema, bundledAxes, stancesOf } from './axes.js';
import { Template, type Values } from './template.js';

const wording = { system: z.string().default(''), user: z.string().min(1) };

const promptFile = z.strictObject({
  description: z.string().default(''),
  /** `text` asks for one post. `json` asks for a list, with a post for each topic and label. */
  reply: z.enum(['text', 'json']).default('text'),
  temperature: z.number().min(0).optional(),
  /** The name of a bundled set, or the axes themselves, so that a change to them changes the run's key. */
  axes: z.preprocess((axes) => (typeof axes === 'string' ? bundledAxes(axes) : axes), axesSchema).prefault({}),
  ...wording,
  /** Wording for the built-in decoder, which is always asked for one post in plain text. */
  builtIn: z.strictObject(wording).optional(),
});

export const PROMPT_FOLDER = 'prompts';

const SHARED_SLOTS = ['task', 'labels', 'examples'];
const SLOTS = {
  json: [...SHARED_SLOTS, 'topics', 'wanted'],
  text: [
    ...SHARED_SLOTS,
    ...'label definition topic topicDefinition situation stance words opening original like'.split(' '),
  ],
};

/** A system and a user message, with slots. */
export class Wording {
  readonly #system: Template;
  readonly #user: Template;
  #lastSystem: Message = { role: 'system', content: '' };

  constructor({ system, user }: { system: string; user: string }, slots: readonly string[], path: string) {
    this.#system = new Template(system);
    this.#user = new Template(user);
    const unknown = [...this.#system.names, ...this.#user.names].find((name) => !slots.includes(name));
    if (unknown) throw new UsageError(`${path} has an unknown slot {{${unknown}}}. Use any of: ${slots.join(', ')}.`);
  }

  get fixedText(): string {
    return `${this.#system.fixedText}\n${this.#user.fixedText}`;
  }

  has(slot: string): boolean {
    return this.#system.names.includes(slot) || this.#user.names.includes(slot);
  }

  fill(values: Values): Message[] {
    const content = this.#system.fill(values);
    // A run holds all its prompts in memory, and most have the same system message.
    if (content !== this.#lastSystem.content) this.#lastSystem = { role: 'system', content };
    const user: Message = { role: 'user', content: this.#user.fill(values) };
    return content ? [this.#lastSystem, user] : [user];
  }
}

export interface Prompt {
  readonly name: string;
  readonly reply: 'text' | 'json';
  readonly temperature?: number;
  readonly axes: Axes;
  readonly wording: Wording;
}

export function loadPrompt(name: string, builtIn: boolean): Prompt {
  const path = resourcePath(PROMPT_FOLDER, name);
  const file = readYaml(path, promptFile);
  const { axes } = file;
  const own = builtIn ? file.builtIn : undefined;
  const reply = own ? 'text' : file.reply;
  const slots = [...SLOTS[reply], ...(reply === 'text' ? Object.keys(axes.slots) : [])];
  return { name, reply, temperature: file.temperature, axes, wording: new Wording(own ?? file, slots, path) };
}

/** `varied` where its stances cover the scheme, and otherwise `plain`, which suits any task. */
export function defaultPrompt(scheme: Scheme, builtIn: boolean): Prompt {
  const varied = loadPrompt('varied', builtIn);
  const covered = labelsOf(scheme).every((label) => stancesOf(varied.axes, scheme, label).length > 0);
  return covered ? varied : loadPrompt('plain', builtIn);
}

/** The slots that describe a scheme, for generators and judges alike. */
export function schemeValues({ description, labels }: Scheme): Values {
  return { task: description, labels: labels.map(({ name, definition }) => `- ${name}: ${definition}`).join('\n') };
}
