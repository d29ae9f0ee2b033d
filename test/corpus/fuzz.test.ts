import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Failure } from '../../src/base/errors.js';
import { unwatched } from '../../src/base/work.js';
import { openDelimited } from '../../src/corpus/formats/delimited.js';
import { linesOf } from '../../src/corpus/formats/lines.js';
import { parsePythonList } from '../../src/corpus/formats/python-list.js';
import { csvLine, unguardCell } from '../../src/corpus/formats/write.js';
import { openTables, planImport } from '../../src/corpus/import/plan.js';
import { importRows } from '../../src/corpus/import/rows.js';
import { Skipped } from '../../src/corpus/import/skipped.js';
import { fixture } from '../data/support.js';
import { scratchFolder } from '../support/workspace.js';

const seeded = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 200) };
const tricky = fc.string({ unit: fc.constantFrom(...'ab ,;\t"\'\r\n\\=[]é', '🙂') });
const chunkSize = fc.integer({ min: 1, max: 9 });
const cut = (text, size) => text.match(new RegExp(`[^]{1,${size}}`, 'gu')) ?? [];

async function flatten(batches) {
  const all = [];
  for await (const batch of batches) all.push(...batch);
  return all;
}

test('CSV reads back what was written, wherever the chunks are cut', async () => {
  const property = fc.property(fc.array(fc.tuple(tricky, tricky)), chunkSize, async (rows, size) => {
    const chunks = [csvLine(['text', 'label']), ...cut(rows.map(csvLine).join(''), size)];
    const table = await openDelimited('a.csv', 'csv', () => chunks, {});
    const read = await flatten(table.batches());
    expect(read.map(({ cells }) => [unguardCell(cells[0]), unguardCell(cells[1]).trim()])).toEqual(
      rows.map(([text, label]) => [text, label.trim()]),
    );
  });
  await fc.assert(property, seeded);
});

test('lines are the same wherever the chunks are cut', async () => {
  const property = fc.property(tricky, chunkSize, async (text, size) => {
    const lines = await flatten(linesOf('a', () => cut(`${text}end`, size)));
    expect(lines.map((line) => line.text)).toEqual(`${text}end`.split(/\r\n|\r|\n/));
  });
  await fc.assert(property, seeded);
});

test('a printed Python list reads back, and other text never throws', async () => {
  const printed = (text) => `'${JSON.stringify(text).slice(1, -1).replaceAll("'", "\\'")}'`;
  const property = fc.property(fc.array(tricky, { minLength: 1 }), tricky, (texts, noise) => {
    expect(parsePythonList(`[${texts.map(printed).join(', ')}]`)).toEqual(texts);
    expect(() => parsePythonList(`['${noise}`)).not.toThrow();
  });
  await fc.assert(property, seeded);
});

test.each(['pandas.csv', 'columns.json', 'split.json', 'lines.json', 'snappy.parquet', 'notes-and-title.xlsx'])(
  'a damaged %s is read or refused with a message',
  async (name) => {
    const original = readFileSync(fixture(name));
    const path = join(scratchFolder(), name);
    const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('",\n[]{}:0')));
    const damage = fc.array(fc.tuple(fc.nat(original.length - 1), byte), { minLength: 1, maxLength: 4 });
    const property = fc.property(damage, async (changes) => {
      const bytes = Buffer.from(original);
      for (const [position, value] of changes) bytes[position] = value;
      writeFileSync(path, bytes);
      try {
        const plan = await planImport(await openTables(path, {}), {}, unwatched);
        await flatten(importRows(plan.sources[0], plan, 'real', new Skipped(name)));
      } catch (error) {
        expect(error).toBeInstanceOf(Failure);
      }
    });
    await fc.assert(property, { ...seeded, numRuns: seeded.numRuns / (/xlsx|parquet/.test(name) ? 20 : 2) });
  },
);
