import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { range, Tally } from '../../src/base/collections.js';
import { formatTable, printable } from '../../src/base/display.js';
import { Random } from '../../src/base/random.js';

test('printable text holds no control character, and JSON stays the same JSON', async () => {
  const anyText = fc.string({
    unit: fc.oneof(fc.constantFrom('\x1b', '\x9b', '\r', '\x7f', '\u202e'), fc.string({ unit: 'binary' })),
  });
  await fc.assert(
    fc.property(anyText, (text) => {
      expect(printable(text).replace(/[\t\n]/g, '')).not.toMatch(/[\p{Cc}\u202e]/u);
      expect(JSON.parse(printable(JSON.stringify(text)))).toBe(text);
    }),
    { seed: 1 },
  );
});

test('a table lines up wide characters and numbers', () => {
  expect(
    formatTable([
      ['name', 'n'],
      ['日本語', 1200],
    ]),
  ).toBe('name        n\n日本語  1,200');
});

test('a tally counts names that objects inherit', () => {
  expect(JSON.stringify(Tally.of(['constructor', '__proto__', 'constructor']))).toBe('{"constructor":2,"__proto__":1}');
});

test('a random stream depends on its name alone, and shuffles evenly', () => {
  expect(new Random(1, 'a').float()).toBe(new Random(1, 'a').float());
  expect(new Random(1, 'a').float()).not.toBe(new Random(1, 'b').float());
  const orders = Tally.of(range(6000).map((seed) => new Random(seed).shuffled('abc').join('')));
  expect(orders.size).toBe(6);
  for (const count of orders.values()) expect(Math.abs(count - 1000)).toBeLessThan(120);
});
