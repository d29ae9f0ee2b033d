import * as fc from 'fast-check';
import stringWidth from 'string-width';
import { describe, expect, test } from 'vitest';
import { charts } from '../../src/tui/draw/chart.js';
import { panel } from '../../src/tui/draw/layout.js';
import { bold, fit, paint, plainText, wrap } from '../../src/tui/draw/text.js';
import { gridLines } from '../../src/tui/run/grid.js';
import { edit, textOf, typed } from '../../src/tui/shell/editing.js';

const PIECES = [
  'a',
  'word',
  ' ',
  '\n',
  '\r\n',
  '\r',
  '\t',
  '日本',
  '😀',
  '👩‍👩‍👧',
  '❤️',
  'e\u0301',
  '\x1b[2J',
  '\x9b',
  '\u202e',
  '─',
];
const awkward = fc.array(fc.constantFrom(...PIECES), { maxLength: 40 }).map((pieces) => pieces.join(''));
const seeded = { seed: 1, numRuns: 300 };

describe('text', () => {
  test('a fitted line has exactly the width asked for', async () => {
    const property = fc.property(awkward, awkward, fc.integer({ min: 0, max: 60 }), (one, other, width) => {
      expect(stringWidth(plainText(fit([one, bold(other)], width)))).toBe(width);
    });
    await fc.assert(property, seeded);
  });

  test('painted text holds no control character of its own', async () => {
    await fc.assert(
      fc.property(awkward, (text) => !/[\p{Cc}\u202e]/u.test(paint(text, 1000))),
      seeded,
    );
  });

  test('wrapping keeps every visible character, within the width', async () => {
    const visible = (line) => plainText(fit(line, 2000)).replace(/\s/g, '');
    const property = fc.property(awkward, fc.integer({ min: 2, max: 30 }), (text, width) => {
      const lines = wrap(text, width);
      for (const line of lines) expect(stringWidth(plainText(line))).toBeLessThanOrEqual(width);
      expect(lines.map(visible).join('')).toBe(visible(text));
    });
    await fc.assert(property, seeded);
  });

  test('wrapping breaks between words, and a cut is marked', () => {
    expect(wrap('one two three\n\nfour', 8).map((line) => plainText(line).trimEnd())).toEqual([
      'one two',
      'three',
      '',
      'four',
    ]);
    expect(plainText(fit('日本語です', 6))).toBe('日本 …');
  });

  test('editing moves over whole characters', () => {
    const pressed = ['left', 'backspace'].reduce((text, name) => edit(text, { name }), typed('a👩‍👩‍👧b'));
    expect(textOf(pressed)).toBe('ab');
  });
});

test('a panel is a rectangle whatever it holds', async () => {
  const property = fc.property(awkward, awkward, fc.integer({ min: 8, max: 50 }), (title, text, width) => {
    const lines = panel({ width, height: 4, title, footer: title }, [text]);
    expect(lines.map((line) => stringWidth(plainText(line)))).toEqual([width, width, width, width]);
  });
  await fc.assert(property, seeded);
});

test('a falling curve runs from the top left to the bottom right', () => {
  const loss = [0, 1, 2, 3].map((x) => ({ x, y: 4 - x }));
  const [name, ...rows] = charts({ loss, broken: [{ x: 0, y: Number.NaN }] }, { width: 40, height: 6 }).map(plainText);
  expect(name.trim()).toBe('loss 1');
  const starts = rows.slice(0, 4).map((row) => row.search(/[●\u2801-\u28ff]/));
  expect(starts).toEqual(starts.toSorted((one, other) => one - other));
  expect(new Set(starts).size).toBe(4);
  expect([rows[0][0], rows[3][0]]).toEqual(['4', '1']);
});

test('series of one chart share a scale, and differ without colour', () => {
  const level = (y) => [0, 10, 1000].map((x) => ({ x, y }));
  const lines = charts({ 'F1: real': level(0.9), 'F1: mixed': level(0.5) }, { width: 40, height: 7 }).map(plainText);
  expect(lines[1]).toContain('● real 0.9  ■ mixed 0.5');
  expect(lines[2]).toMatch(/^0.9 ┤●.+●.+●/);
  expect(lines[5]).toMatch(/^0.5 ┤■.+■.+■/);
  expect(lines[6].trim().split(/ +/)).toEqual(['0', '10', '1,000']);
});

test('a grid with more topics than rows adds up the rest', () => {
  const cells = Array.from({ length: 50 }, (_, topic) => ({
    topic: `topic-${topic}`,
    label: 'low',
    accepted: 1,
    quota: 2,
  }));
  const lines = gridLines({ cells, outcomes: {}, cost: null }, { width: 30, height: 5 }).map(plainText);
  expect(lines).toHaveLength(5);
  expect(lines[4]).toMatch(/^47 more .* 47\/94/);
});
