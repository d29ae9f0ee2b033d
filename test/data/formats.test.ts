import { readFileSync, truncateSync } from 'node:fs';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { describe, expect, test } from 'vitest';
import { readTexts } from '../../src/corpus/formats/texts.js';
import { scratchFile } from '../support/workspace.js';
import { fixture, importContent, importPath, messageOf } from './support.js';

const POSTS = [
  ['Long day, but the café was open', 'non-suicidal'],
  ['She said "fine"\nand left; I can’t go on', 'suicidal'],
  ['New bike day at last 🚲', 'non-suicidal'],
];

function delimited({ separator = ',', header = ['text', 'label'], labels = ['0', '1', '0'] } = {}) {
  const rows = POSTS.map(([text], row) => [`"${text.replaceAll('"', '""')}"`, labels[row]]);
  return `${[...(header ? [header] : []), ...rows].map((cells) => cells.join(separator)).join('\n')}\n`;
}

const CLEAN = delimited();
const records = POSTS.map(([text, label]) => ({ text, label }));
const jsonLines = records.map((record) => JSON.stringify(record)).join('\n');

describe('files as people save them give the same dataset', () => {
  test.each([
    ['clean', 'a.csv', CLEAN],
    ['semicolons', 'a.csv', delimited({ separator: ';' })],
    ['a separator line', 'a.csv', `sep=;\n${delimited({ separator: ';' })}`],
    ['tabs', 'a.tsv', delimited({ separator: '\t' })],
    ['tabs in a .txt', 'a.txt', delimited({ separator: '\t' })],
    ['a byte order mark', 'A.CSV', `\ufeff${CLEAN}`],
    ['UTF-16', 'a.txt', Buffer.from(`\ufeff${delimited({ separator: '\t' })}`, 'utf16le'), { encoding: 'utf-16' }],
    ['Windows line ends', 'a.csv', CLEAN.replaceAll('\n', '\r\n')],
    ['Mac line ends', 'a.csv', CLEAN.replaceAll('\n', '\r')],
    ['no last line end', 'a.csv', CLEAN.trim()],
    ['a title above the header', 'a.csv', `Posts\nExported,2024\n\n${CLEAN}`],
    ['empty rows', 'a.csv', `\n${CLEAN.replace('1\n', '1\n,\n\n')},\n`],
    ['a total row', 'a.csv', `${CLEAN},Total: 3\n`],
    ['a repeated header', 'a.csv', CLEAN.replace('1\n', '1\ntext,label\n')],
    [
      'other spellings',
      'a.csv',
      delimited({ header: [' Post_Text', 'CLASS '], labels: [' Non_Suicidal', 'SUICIDE ', 'no'] }),
    ],
    ['decimals', 'a.csv', delimited({ separator: ';', labels: ['0.0', '1,0', '0.000e+00'] })],
    [
      'unknown column names',
      'a.csv',
      delimited({ header: ['Beitrag', 'Klasse'], labels: POSTS.map((post) => post[1]) }),
    ],
    ['no header', 'a.csv', delimited({ header: null, labels: POSTS.map((post) => post[1]) })],
    ['columns by number', 'a.csv', delimited({ header: null }), { text: ['1'], label: '2' }],
    ['JSON Lines', 'a.jsonl', `${jsonLines.replaceAll('\n', '\r\n\r\n')}`],
    ["Python's NaN", 'a.jsonl', `${jsonLines}\n{"text": NaN, "label": 1}`],
    ['JSON', 'a.json', JSON.stringify(records, null, 2)],
    ['wrapped JSON', 'a.json', JSON.stringify({ version: 2, data: records })],
    ['a named format', 'a.dat', jsonLines, { format: 'jsonl' }],
  ])('%s', async (_, name, content, options = {}) => {
    expect((await importContent(name, content, options)).rows).toEqual(POSTS);
  });

  test.each([
    'pandas.csv',
    'columns.json',
    'split.json',
    'index.json',
    'lines.json',
    'snappy.parquet',
    'zstd.parquet',
    'notes-and-title.xlsx',
  ])('%s', async (name) => {
    expect((await importPath(fixture(name))).rows).toEqual(POSTS);
  });

  test('windows-1252, with its curly quotes', async () => {
    const bytes = Buffer.from('text,label\ncaf\xe9 isn\x92t open,0\n', 'latin1');
    const { rows } = await importContent('a.csv', bytes, { encoding: 'windows-1252' });
    expect(rows).toEqual([['café isn’t open', 'non-suicidal']]);
  });

  test('Parquet with more rows in one group than are decoded at once', async () => {
    const data = Array.from({ length: 60_000 }, (_, row) => `post ${row}`);
    const bytes = parquetWriteBuffer({ columnData: [{ name: 'text', data }], rowGroupSize: 60_000, pageSize: 50_000 });
    const texts = [];
    for await (const batch of readTexts(scratchFile('a.parquet', Buffer.from(bytes))))
      texts.push(...batch.map(({ text }) => text));
    expect(texts.join()).toBe(data.join());
  });

  test('a cell of over a megabyte', async () => {
    const long = 'a "long" é line,\n'.repeat(70_000).trim();
    const { rows } = await importContent('a.csv', `${CLEAN}"${long.replaceAll('"', '""')}",1\nthe end,0\n`);
    expect(rows).toEqual([...POSTS, [long, 'suicidal'], ['the end', 'non-suicidal']]);
  });

  test('plain lines keep their commas and quotation marks', async () => {
    const { rows } = await importContent('a.txt', 'one, two\r\n\r\n"three, four\r\n');
    expect(rows.map(([text]) => text)).toEqual(['one, two', '"three, four']);
  });

  test('a file with no header keeps a first post that is as short as a name', async () => {
    const { rows } = await importContent(
      'a.csv',
      'so tired,suicidal\nwhat a lovely day this is,normal\nI give up now,suicidal',
    );
    expect(rows.map(([text]) => text)).toEqual(['so tired', 'what a lovely day this is', 'I give up now']);
  });

  test('a TSV file that never quotes, across chunks', async () => {
    const content = `text\tlabel\n${'"Hello" she said\t0\n'.repeat(20_000)}`;
    expect(await messageOf(importContent('a.tsv', content))).toMatch(/Row 2 .*--no-quoting/);
    const { rows } = await importContent('a.tsv', content, { noQuoting: true });
    expect(rows).toHaveLength(20_000);
    expect(new Set(rows.map(([text]) => text))).toEqual(new Set(['"Hello" she said']));
  });
});

describe('a file that cannot be read gets its cause, and no post is quoted', () => {
  test.each(
    [
      ['a.csv', Buffer.from('text,label\nsecret caf\xe9,0\n', 'latin1'), /--encoding windows-1252/],
      ['a.csv', Buffer.from(`\ufeff${CLEAN}`, 'utf16le'), /--encoding utf-16/],
      ['a.csv', Buffer.from('text,label\nsecret,0\n', 'utf16le'), /--encoding utf-16/],
      ['a.csv', 'text,label\nfine,0\n"secret,1\nmore,0\n', /Row 3 .*quoted cell/],
      ['a.csv', 'text,label\nfine,0\nsecret, with a comma,1\n', /Row 3 .*3 cells, where 2/],
      ['a.csv', 'text,text,label\nsecret,secret,0\n', /Columns 1 and 2 .*by its number/],
      ['a.csv', 'secret\nanother post is here\n', /Row 1 .*--no-header/],
      ['a.csv', 'a secret in one cell,a secret in another cell\n', /--text.*1, 2/],
      ['a.csv', '', /is empty/],
      ['a.csv', 'text,label\n', /holds no posts/],
      ['a.csv', `text,label\n${'secret '.repeat(300_000)},0`, /row 2 .*limit of 2,000,000/],
      ['a.csv', `text,label\n"${'secret '.repeat(2_500_000)}`, /Row 2 .*limit of 16,000,000/],
      ['a.jsonl', '{"text": "fine"}\n{"text": secret}', /Line 2 .*not valid JSON/],
      ['a.jsonl', `${'['.repeat(100_000)}${']'.repeat(100_000)}`, /Row 1 .*neither an object nor a string/],
      ['a.json', '[\n{"text": "secret"},\n{"text" "secret"}]', /not valid JSON at line 3/],
      ['a.json', '{"train": [{"text": "secret"}], "test": [{"text": "secret"}]}', /one list of posts/],
      ['a.xlsx', 'secret', /as an Excel workbook/],
      ['a.parquet', readFileSync(fixture('snappy.parquet')).subarray(0, 500), /as Parquet/],
      ['a.zip', 'secret', /Unpack it/],
    ].map(([name, content, cause]) => ({ name, content, cause })),
  )('$name: $cause', async ({ name, content, cause }) => {
    const message = await messageOf(importContent(name, content));
    expect(message).toMatch(cause);
    expect(message).not.toContain('secret');
  });

  test('several sheets of posts need --sheet', async () => {
    expect(await messageOf(importPath(fixture('two-sheets.xlsx')))).toMatch(/"March", "April".*--sheet/);
    expect((await importPath(fixture('two-sheets.xlsx'), { sheet: 'april' })).rows).toEqual(POSTS);
  });

  test('a format that is read whole has a limit', async () => {
    const path = scratchFile('a.xlsx', '');
    truncateSync(path, 101e6);
    await expect(readTexts(path).next()).rejects.toThrow(/limit of 100 MB/);
  });
});

test('readTexts keeps the place of an empty post', async () => {
  const read = async (name, content) => {
    const texts = [];
    for await (const batch of readTexts(scratchFile(name, content)))
      texts.push(...batch.map(({ row, text }) => [row, text]));
    return texts;
  };
  expect(await read('a.txt', 'one\n\nthree\n')).toEqual([
    [1, 'one'],
    [2, ''],
    [3, 'three'],
  ]);
  expect(await read('a.csv', 'id,text\n7,one\n8,\n\n')).toEqual([
    [2, 'one'],
    [3, ''],
  ]);
  expect(await read('a.csv', 'text\none\n""\nthree\n')).toEqual([
    [2, 'one'],
    [3, ''],
    [4, 'three'],
  ]);
});
