import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Tokenizer as LibraryTokenizer } from '@huggingface/tokenizers';
import { z } from 'zod';
import { Failure, messageOf } from '../base/errors.js';
import { type ModelFiles, readModelJson, tokenizerFile } from './hub.js';
import { bertTokenizer, debertaTokenizer } from './older-tokenizers.js';

/** A Unicode noncharacter. No token spans it. */
const BREAK = '\ufdd0';

const specialToken = z.union([z.string(), z.object({ content: z.string() }).transform(({ content }) => content)]);

/** The part of the library that we use. Its own declarations do not resolve under Node's module rules. */
interface Library {
  encode(text: string, options: { add_special_tokens: boolean }): { ids: number[] };
  decode(ids: number[], options: { skip_special_tokens: boolean; clean_up_tokenization_spaces: boolean }): string;
  token_to_id(token: string): number | undefined;
  id_to_token(id: number): string | undefined;
  get_added_tokens_decoder(): Map<number, { content: string; special: boolean }>;
}

/** The contents of a model's tokenizer.json, or what they would be. */
export function tokenizerDefinition(model: ModelFiles): Record<string, unknown> {
  const read = (file: string): Record<string, unknown> => readModelJson(model, file, z.looseObject({}));
  const file = tokenizerFile(model);
  if (file === 'tokenizer.json') return read(file);
  const convert = file === 'spm.model' ? debertaTokenizer : bertTokenizer;
  try {
    return convert(readFileSync(join(model.folder, file)), read('tokenizer_config.json'));
  } catch (error) {
    throw unreadable(model, error);
  }
}

function unreadable({ name }: ModelFiles, error: unknown): Failure {
  return new Failure(`The tokenizer of ${name} cannot be read (${messageOf(error)}). Choose another model.`);
}

/** A model's tokenizer. Text stays text: a post that spells out `[SEP]` or `<|im_end|>` never becomes that token. */
export class Tokenizer {
  /** The contents of tokenizer_config.json, over those of special_tokens_map.json. */
  readonly settings: Readonly<Record<string, unknown>>;
  readonly specialIds: ReadonlySet<number>;
  /** What the model expects before and after a text, such as `[CLS]` and `[SEP]`. */
  readonly opening: readonly number[];
  readonly closing: readonly number[];
  readonly #library: Library;
  readonly #specialSpellings: RegExp;

  constructor(model: ModelFiles) {
    const read = (file: string): Record<string, unknown> => readModelJson(model, file, z.looseObject({}));
    this.settings = { ...read('special_tokens_map.json'), ...read('tokenizer_config.json') };
    const definition = tokenizerDefinition(model);
    try {
      this.#library = new LibraryTokenizer(definition, this.settings);
    } catch (error) {
      throw unreadable(model, error);
    }
    const special = [...this.#library.get_added_tokens_decoder()].filter(([, token]) => token.special);
    this.specialIds = new Set(special.map(([id]) => id));
    const spellings = special.map(([, { content }]) => RegExp.escape(content));
    this.#specialSpellings = new RegExp(spellings.join('|') || '(?!)', 'g');

    const bare = this.encode('a');
    const wrapped = this.#library.encode('a', { add_special_tokens: true }).ids;
    const start = wrapped.indexOf(bare[0]!);
    this.opening = wrapped.slice(0, start);
    this.closing = wrapped.slice(start + bare.length);
  }

  /** The tokens of plain text, without the opening and closing ones. */
  encode(text: string): number[] {
    return this.encodeMarkup(this.escape(text));
  }

  wrap(ids: Iterable<number>): number[] {
    return [...this.opening, ...ids, ...this.closing];
  }

  /** Makes text safe to put inside markup. */
  escape(text: string): string {
    return text.replace(this.#specialSpellings, (spelling) => spelling[0] + BREAK + spelling.slice(1));
  }

  /** The tokens of text in which special tokens are meant, such as a filled chat template. */
  encodeMarkup(markup: string): number[] {
    return markup.split(BREAK).flatMap((part) => this.#library.encode(part, { add_special_tokens: false }).ids);
  }

  /** Leaves special tokens out. */
  decode(ids: Iterable<number>): string {
    const ordinary = [...ids].filter((id) => !this.specialIds.has(id) && this.token(id) !== undefined);
    if (ordinary.length === 0) return '';
    return this.#library.decode(ordinary, { skip_special_tokens: false, clean_up_tokenization_spaces: false });
  }

  id(token: string): number | undefined {
    return this.#library.token_to_id(token);
  }

  token(id: number): string | undefined {
    return this.#library.id_to_token(id);
  }

  /** The spelling of the token with a role, such as `[MASK]` for `mask`. */
  special(role: 'bos' | 'eos' | 'pad' | 'unk' | 'mask'): string | undefined {
    return specialToken.safeParse(this.settings[`${role}_token`]).data;
  }
}
