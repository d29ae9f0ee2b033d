import { basename, isAbsolute } from 'node:path';
import { z } from 'zod';
import { Tally } from '../base/collections.js';
import type { Sample } from '../corpus/sample.js';

/** One model with one set of settings. */
export interface Generator {
  readonly model: string;
  readonly revision: string | null;
  readonly prompt: string | null;
  readonly temperature: number | null;
  /** The most that a prompt held. */
  examples: number;
  count: number;
}

/** An imported sample's provenance may hold anything. */
const generation = z.object({
  model: z.string(),
  revision: z.string().nullable().catch(null),
  template: z.string().nullable().catch(null),
  examples: z.array(z.unknown()).catch([]),
  settings: z.object({ temperature: z.number().nullable().catch(null) }).catch({ temperature: null }),
});

/** A model's folder on its user's machine is nobody else's business. */
export function publicModelName(model: string): string {
  const [, provider = '', name = model] = /^(local:)(.*)$/.exec(model) ?? [];
  return isAbsolute(name) || /^[.~]/.test(name) ? provider + basename(name) : model;
}

/** Counts where a dataset's samples came from. */
export class Sources {
  readonly augmenters = new Tally();
  /** Every model that wrote or reworded a sample. */
  readonly models = new Set<string>();
  bundled = 0;
  imported = 0;
  real = 0;
  readonly #generators = new Map<string, Generator>();

  get generators(): Generator[] {
    return [...this.#generators.values()];
  }

  add({ origin, provenance }: Sample): void {
    if (origin !== 'real' && typeof provenance.model === 'string') this.models.add(provenance.model);
    if (origin === 'real') this.real++;
    else if (origin === 'augmented') this.augmenters.add(String(provenance.augmenter ?? provenance.source));
    else if (provenance.source === 'bundled') this.bundled++;
    else if (typeof provenance.model === 'string') this.#addGenerated(generation.parse(provenance));
    else this.imported++;
  }

  #addGenerated({ model, revision, template, examples, settings }: z.output<typeof generation>): void {
    const settled = { model: publicModelName(model), revision, prompt: template && basename(template), ...settings };
    const key = JSON.stringify(settled);
    const generator = this.#generators.get(key) ?? { ...settled, examples: 0, count: 0 };
    generator.count++;
    generator.examples = Math.max(generator.examples, examples.length);
    this.#generators.set(key, generator);
  }
}
