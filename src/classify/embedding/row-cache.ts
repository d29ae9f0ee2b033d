import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { digest } from '../../base/digest.js';
import { writeAtomically } from '../../corpus/formats/write.js';

/** Feature rows on disk, under the hashes of their texts. Each save is a file of its own, so processes can share the folder. */
export class RowCache {
  readonly #rows = new Map<string, Float32Array>();
  readonly #readFiles = new Set<string>();

  constructor(private readonly folder: string) {}

  async find(texts: readonly string[]): Promise<(Float32Array | undefined)[]> {
    for (const file of existsSync(this.folder) ? await readdir(this.folder) : []) {
      if (!file.endsWith('.rows') || this.#readFiles.has(file)) continue;
      const saved: [string, Float32Array][] = deserialize(await readFile(join(this.folder, file)));
      for (const [key, row] of saved) this.#rows.set(key, row);
      this.#readFiles.add(file);
    }
    return texts.map((text) => this.#rows.get(digest(text)));
  }

  async save(texts: readonly string[], rows: readonly Float32Array[]): Promise<void> {
    const keys = texts.map(digest);
    const file = `${digest(keys)}.rows`;
    await writeAtomically(join(this.folder, file), [serialize(keys.map((key, index) => [key, rows[index]]))]);
  }
}
