import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from '../base/digest.js';
import { FINGERPRINT_LENGTH } from '../corpus/fingerprint.js';
import { fingerprintOf, NearDuplicateIndex } from '../corpus/near-duplicates.js';
import type { Sample } from '../corpus/sample.js';

export type Overlap = 'same-sample' | 'same-source' | 'same-text' | 'near-duplicate' | 'same-group';

const IDS_FILE = 'seen.json';
const TEXTS_FILE = 'seen-texts.bin';

interface SavedIds {
  readonly samples: readonly string[];
  readonly sources: readonly string[];
  readonly groups: readonly string[];
}

function sourcesOf({ parent, realAncestors, provenance: { examples } }: Sample): string[] {
  return [parent ?? [], realAncestors, Array.isArray(examples) ? examples : []].flat();
}

/** The ids of the samples that the classifier in this folder was given. */
export function samplesSeenIn(folder: string): readonly string[] {
  return readIds(folder).samples;
}

/** A group is often an author, and a hashed name can be guessed: this takes the groups out of a saved record. */
export function forgetGroupsIn(folder: string): void {
  writeFileSync(join(folder, IDS_FILE), JSON.stringify({ ...readIds(folder), groups: [] }));
}

function readIds(folder: string): SavedIds {
  return JSON.parse(readFileSync(join(folder, IDS_FILE), 'utf8'));
}

/** What a classifier has met in training, validation or adaptation. It holds hashes only: no text and no author. */
export class Seen {
  readonly #samples = new Set<string>();
  /** Parents, examples that a prompt showed, and other posts that shaped the samples. */
  readonly #sources = new Set<string>();
  readonly #groups = new Set<string>();
  readonly #texts = new NearDuplicateIndex();

  /** `find` gives a parent or ancestor, if it is still there, so that its own text and group count as seen too. */
  add(sample: Sample, find: (id: string) => Sample | undefined): void {
    if (this.#samples.has(sample.id)) return;
    if (!this.#sources.has(sample.id)) this.#addTraces(sample);
    this.#samples.add(sample.id);
    this.addSources(sourcesOf(sample), find);
  }

  addSources(ids: Iterable<string>, find: (id: string) => Sample | undefined): void {
    const waiting = [...ids];
    for (const id of waiting) {
      const source = this.#knows(id) ? undefined : find(id);
      this.#sources.add(id);
      if (!source) continue;
      this.#addTraces(source);
      waiting.push(...sourcesOf(source));
    }
  }

  /** Adds all that the classifier saved in this folder has seen. A judge's samples are only `sources`. */
  addSaved(folder: string, role: 'samples' | 'sources' = 'samples'): void {
    const { samples, sources, groups } = readIds(folder);
    for (const id of samples) (role === 'samples' ? this.#samples : this.#sources).add(id);
    for (const id of sources) this.#sources.add(id);
    for (const group of groups) this.#groups.add(group);
    const prints = new Uint16Array(new Uint8Array(readFileSync(join(folder, TEXTS_FILE))).buffer);
    for (let start = 0; start < prints.length; start += FINGERPRINT_LENGTH) {
      this.#texts.add(prints.subarray(start, start + FINGERPRINT_LENGTH));
    }
  }

  /** Why a sample cannot test the classifier, or null if it can. */
  overlap(sample: Sample): Overlap | null {
    if (this.#texts.size === 0) return null;
    if (this.#samples.has(sample.id)) return 'same-sample';
    // Two posts that were written from the same example are not thereby the same post.
    const derives = sample.realAncestors.some((id) => this.#samples.has(id)) || this.#knows(sample.parent ?? '');
    if (derives || this.#sources.has(sample.id)) return 'same-source';
    const match = this.#texts.find(fingerprintOf(sample.text));
    if (match) return match.exact ? 'same-text' : 'near-duplicate';
    return this.#groups.has(digest(sample.group)) ? 'same-group' : null;
  }

  save(folder: string): void {
    const ids: SavedIds = { samples: [...this.#samples], sources: [...this.#sources], groups: [...this.#groups] };
    writeFileSync(join(folder, IDS_FILE), JSON.stringify(ids));
    writeFileSync(join(folder, TEXTS_FILE), this.#texts.toBytes());
  }

  #knows(id: string): boolean {
    return this.#samples.has(id) || this.#sources.has(id);
  }

  #addTraces({ text, group }: Sample): void {
    this.#groups.add(digest(group));
    this.#texts.add(text);
  }
}
